# From the repository's root: docker build -f deploy/container/Dockerfile .
FROM python:3.13-slim

WORKDIR /app
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
ARG EXTRAS=aws,postgres,telemetry
RUN pip install --no-cache-dir --constraint constraints.txt ".[$EXTRAS]" \
    && useradd --create-home handbell \
    && install --directory --owner handbell --mode 700 /data

USER handbell
ENV HANDBELL_DATA=/data XDG_CACHE_HOME=/data/cache
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["handbell"]
CMD ["serve", "--host", "0.0.0.0"]
