from django.urls import path

from handbell.office.reports.views import figure, issued, report, settings

urlpatterns = [
    path("reports", report.page, name="reports"),
    path("reports/report.xlsx", report.spreadsheet, name="report-xlsx"),
    path("reports/summary", report.write_summary, name="report-summary"),
    path("reports/summary/ask", report.ask_reporter, name="report-summary-ask"),
    path("reports/figures/<str:key>", figure.page, name="figure"),
    path("reports/issue", issued.issue, name="report-issue"),
    path("reports/issued", issued.overview, name="issued"),
    path("reports/issued/<id:pk>.<str:extension>", issued.file, name="issued-file"),
    path("settings/reports", settings.page, name="settings-reports"),
]
