# One image for every service. Build it from the repository's root.
FROM python:3.11-slim AS build
ENV HF_HOME=/opt/encoder
COPY . /source
RUN python -m venv /opt/copilot && /opt/copilot/bin/pip install --no-cache-dir /source
# Fetched now, so that no worker needs the network to start, or falls back to keywords without it.
RUN /opt/copilot/bin/python -c "from worker.knowledge.encoder import load_encoder; exit(load_encoder() is None)" \
    && chmod -R a+rX /opt/encoder

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data --create-home copilot
COPY --from=build /opt /opt
ENV PATH=/opt/copilot/bin:$PATH HF_HOME=/opt/encoder HF_HUB_OFFLINE=1 PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
ENTRYPOINT ["support-copilot"]
CMD ["--help"]
