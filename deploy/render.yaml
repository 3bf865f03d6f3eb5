# A Render Blueprint. See docs/installing.md.
services:
  - type: web
    name: handbell
    runtime: python
    plan: starter # The free plan sleeps, and has no disk.
    autoDeployTrigger: "off"
    buildCommand: pip install --constraint constraints.txt '.[aws]'
    startCommand: HANDBELL_URL=${HANDBELL_URL:-$RENDER_EXTERNAL_URL} exec handbell serve --host 0.0.0.0 --port $PORT
    healthCheckPath: /healthz
    disk:
      name: data
      mountPath: /var/data
      sizeGB: 2
    envVars:
      - key: HANDBELL_DATA
        value: /var/data/handbell
      # Render's X-Forwarded-For reads: the caller, Cloudflare, its own balancer.
      - key: HANDBELL_PROXIES
        value: "3"
      - key: PYTHON_VERSION
        value: 3.13.5
