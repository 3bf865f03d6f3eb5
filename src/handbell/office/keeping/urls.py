from django.urls import path

from handbell.office.keeping import forms, views

urlpatterns = [
    path("settings/backups", views.overview, name="settings-backups"),
    path("settings/backups/folder", views.choose_place, {"form_class": forms.FolderForm}, "backups-folder"),
    path("settings/backups/bucket", views.choose_place, {"form_class": forms.BucketForm}, "backups-bucket"),
    path("settings/backups/nightly", views.switch, name="backups-switch"),
    path("settings/backups/now", views.copy_now, name="backups-now"),
    path("settings/backups/download", views.download, name="backups-download"),
    path("settings/backups/resume", views.resume, name="backups-resume"),
    path("set-up/<str:token>/restore", views.restore, name="set-up-restore"),
]
