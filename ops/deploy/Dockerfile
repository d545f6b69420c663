# From the repository's root: docker build -f ops/deploy/Dockerfile -t cue-ledger .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/cue-ledger && /opt/cue-ledger/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home cue-ledger && install -d -o cue-ledger /data
COPY --from=build /opt/cue-ledger /opt/cue-ledger
# This address is not loopback, so `serve` starts only when it is given tokens.
ENV PATH=/opt/cue-ledger/bin:$PATH CUE_LEDGER_HOST=0.0.0.0 CUE_LEDGER_PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['CUE_LEDGER_PORT'] + '/readyz', timeout=5)"]
ENTRYPOINT ["cue-ledger"]
CMD ["serve"]
