"""Rows from Parquet files and from data frames, as plain Python values."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ledger import InvalidInput
from ledger_runners.formats.columns import distinct_keys
from ledger_runners.formats.limits import check_columns, check_expansion
from ledger_runners.formats.rows import Row
from ledger_runners.formats.source import Source

_BATCH_ROWS = 256
_ROW_BYTES = 64  # so that empty rows, which Parquet stores in no space, count towards the limit


def parquet_rows(source: Source) -> Iterator[Row]:
    """A batch is in memory at a time. Rows are numbered from 1."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InvalidInput(
            f"{source.label} is a Parquet file; to read it, pip install 'cue-ledger[parquet]'"
        ) from None
    try:
        file = pyarrow.parquet.ParquetFile(source.file)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        declared = sum(group.total_byte_size for group in groups)
        check_columns(source.label, len(file.schema_arrow))
        check_expansion(source.label, source.size, declared + _ROW_BYTES * file.metadata.num_rows)
        number = unpacked = 0
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            unpacked += batch.nbytes
            check_expansion(source.label, source.size, unpacked)
            for values in _arrow_rows(batch):
                number += 1
                yield Row(number, values)
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise InvalidInput(f"{source.label}: the Parquet file cannot be read ({error})") from None


def frame_rows(frame: Any) -> Iterator[dict[str, Any]] | None:
    """The rows of a pandas or Polars DataFrame or an Arrow table, or None for anything else."""
    if hasattr(frame, "to_batches"):
        return (values for batch in frame.to_batches() for values in _arrow_rows(batch))
    if hasattr(frame, "iter_rows"):
        return _zipped(frame.columns, [_polars_cells(series) for series in frame.iter_columns()])
    if hasattr(frame, "itertuples"):
        return _pandas_rows(frame)
    return None


def _arrow_rows(batch: Any) -> Iterator[dict[str, Any]]:
    columns = []
    for column in batch.columns:
        if column.type == "float32":  # widened to 64 bits, 0.1 would be 0.10000000149
            columns.append([text and Decimal(text) for text in column.cast("string").to_pylist()])
        elif str(column.type).startswith("map<"):
            columns.append([dict(pairs or ()) for pairs in column.to_pylist()])
        else:
            columns.append(column.to_pylist())
    return _zipped(batch.schema.names, columns)


def _polars_cells(series: Any) -> list[Any]:
    if str(series.dtype) == "Float32":
        return [text and Decimal(text) for text in series.cast(str)]
    return list(series.to_list())


def _pandas_rows(frame: Any) -> Iterator[dict[str, Any]]:
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    columns = []
    for _, series in frame.items():
        cells = zip(series.array, series.isna(), strict=True)
        columns.append([None if is_blank else _plain(value) for value, is_blank in cells])
    return _zipped([str(name) for name in frame.columns], columns)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if getattr(value, "dtype", None) == "float32" and not value.shape:
        return Decimal(str(value))
    return value.tolist() if hasattr(value, "tolist") else value


def _zipped(names: list[str], columns: list[list[Any]]) -> Iterator[dict[str, Any]]:
    keys = distinct_keys(names)
    return (dict(zip(keys, cells, strict=True)) for cells in zip(*columns, strict=True))
