from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Backups',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('nightly', models.BooleanField(default=True)),
                ('place', models.CharField(choices=[('nowhere', 'Nowhere else'), ('folder', 'A folder on another disk, or a synced folder'), ('bucket', 'An S3 bucket')], default='nowhere', max_length=10)),
                ('settings', models.JSONField(default=dict)),
                ('due_at', models.DateTimeField(null=True)),
                ('made_at', models.DateTimeField(null=True)),
                ('left_at', models.DateTimeField(null=True)),
                ('trouble', models.TextField(blank=True)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_backups')],
            },
        ),
    ]
