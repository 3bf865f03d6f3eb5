import re
import subprocess
import sys
from pathlib import Path

import pytest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from handbell.office.watching.gauges import GAUGES
from tests.support.office import march
from tests.support.stand_ins import StandIn
from tests.support.waiting import until


@pytest.fixture
def collector():
    with StandIn() as server:
        server.pages = dict.fromkeys(["/v1/traces", "/v1/metrics", "/alive"], b"")
        yield server


def test_a_server_sends_traces_metrics_and_a_heartbeat_that_name_nobody(install, collector):
    install.env |= {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "NO_PROXY": "127.0.0.1"}
    install.env["HANDBELL_HEARTBEAT_URL"] = f"{collector.url}/alive"
    install.start("demo", "--empty")
    install.api("volunteers", {"name": "Ana Ruiz", "email": "ana@example.org"})
    times = {"starts_at": "2099-03-06T09:00Z", "ends_at": "2099-03-06T12:00Z"}
    install.api("shifts", {"program": "Pantry", "place": "Hall", "needed": 1, **times})
    install.api("practice/clock", {"now": "2099-03-04T12:00Z"})
    install.request("GET", "/respond/a-secret-token")
    until(lambda: any(call.path == "/alive" for call in collector.calls))
    install.server.terminate()
    install.server.wait()

    def sent(path, kind):
        return kind.FromString(b"".join(call.body for call in collector.calls if call.path == path))

    traces, metrics = (
        sent("/v1/traces", ExportTraceServiceRequest),
        sent("/v1/metrics", ExportMetricsServiceRequest),
    )
    spans = {span.name for each in traces.resource_spans for span in each.scope_spans[0].spans}
    assert {"POST /api/v1/shifts", "GET /respond/<str:token>"} <= spans
    assert any(name.startswith("job shift") for name in spans)
    names = {metric.name for metric in metrics.resource_metrics[0].scope_metrics[0].metrics}
    assert {f"handbell.{gauge.name}" for gauge in GAUGES} - names == {"handbell.backup.age"}
    assert not re.search(rb"Ruiz|example\.org|secret-token", b"".join(call.body for call in collector.calls))


def test_none_of_it_is_imported_without_an_endpoint(install):
    code = "import django, sys; django.setup(); from handbell.office import server, urls; print(*sys.modules)"
    env = install.env | {"DJANGO_SETTINGS_MODULE": "handbell.office.settings"}
    assert "opentelemetry" not in subprocess.check_output([sys.executable, "-c", code], env=env, text=True)


def test_the_gauges_read_the_records(office):
    office.answer(office.volunteer("Ana Ruiz"), office.post())
    office.jump_to(march(6, 13))
    office.post(march(20, 9))
    read = {gauge.name: gauge.read for gauge in GAUGES}
    assert (read["shifts.held"](), read["worker.lag"]()) == (1, 0)


def test_the_dashboard_names_only_real_metrics():
    template = (Path(__file__).parents[3] / "deploy/cloudwatch/template.yaml").read_text()
    assert set(re.findall(r"\bhandbell\.([a-z_.]+)", template)) == {gauge.name for gauge in GAUGES}
