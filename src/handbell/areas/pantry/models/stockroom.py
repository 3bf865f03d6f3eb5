from django.db import models

from handbell.core.models.people import new_token


class Stockroom(models.Model):
    """The link by which volunteers receive, hand out and count, with no password. There is at most one."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
