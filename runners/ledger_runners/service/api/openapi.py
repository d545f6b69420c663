"""The OpenAPI document: FastAPI's paths and parameters, with msgspec's schemas for the bodies."""

import inspect
from collections.abc import Sequence
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from ledger_runners.service.api.decoding import schema_of
from ledger_runners.service.api.routing import Operation
from ledger_runners.service.errors import Problem


def document(app: FastAPI, operations: Sequence[Operation]) -> dict[str, Any]:
    """What /openapi.json serves."""
    found = get_openapi(title=app.title, version=app.version, routes=app.routes)
    kinds = [Problem, *(kind for each in operations for kind in (each.body, each.result) if kind)]
    schemas, components = msgspec.json.schema_components(
        kinds, schema_hook=schema_of, ref_template="#/components/schemas/{name}"
    )
    content = {
        kind: {"application/json": {"schema": schema}}
        for kind, schema in zip(kinds, schemas, strict=True)
    }
    paths: dict[str, Any] = {}
    for each in operations:
        name, about = each.handler.__name__, inspect.getdoc(each.handler) or ""
        described = found["paths"].get(each.path, {}).get(each.method.lower(), {})
        described["operationId"], described["summary"] = name, name.replace("_", " ").capitalize()
        described["description"] = f"{about} Scope: {each.scope}.".strip()
        described["security"] = [{"token": []}, {}]  # a server on loopback may have none
        described["responses"] = {
            "200": {"description": "Done.", "content": content[each.result]},
            "4XX": {"description": "Refused. Nothing was written.", "content": content[Problem]},
            "503": {
                "description": "No database, or a halted projector.",
                "content": content[Problem],
            },
        }
        if each.body:
            required = any(field.required for field in msgspec.structs.fields(each.body))
            described["requestBody"] = {"required": required, "content": content[each.body]}
        paths.setdefault(each.path, {})[each.method.lower()] = described
    schemes = {"token": {"type": "http", "scheme": "bearer"}}
    return found | {
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": schemes},
    }
