from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Logo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('png', models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name='account',
            name='role',
            field=models.CharField(choices=[('coordinator', 'Coordinator'), ('lead', 'Shift lead'), ('board', 'Board member')], default='coordinator', max_length=12),
        ),
        migrations.AddField(
            model_name='account',
            name='sees_donors',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='arrival',
            name='forged',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='arrival',
            name='media_id',
            field=models.CharField(blank=True, default='', max_length=120),
        ),
        migrations.AddField(
            model_name='organization',
            name='areas_chosen',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='organization',
            name='checklist_hidden',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='organization',
            name='colour',
            field=models.CharField(blank=True, default='', max_length=7),
        ),
        migrations.AddField(
            model_name='organization',
            name='emergency_wording',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='organization',
            name='greeting',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='organization',
            name='hour_value',
            field=models.DecimalField(blank=True, decimal_places=2, max_digits=9, null=True),
        ),
        migrations.AddField(
            model_name='organization',
            name='logo_mark',
            field=models.CharField(blank=True, default='', max_length=16),
        ),
        migrations.AddField(
            model_name='organization',
            name='phrases',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='organization',
            name='restored_from',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='organization',
            name='spanish_emergency_wording',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='organization',
            name='spanish_greeting',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='organization',
            name='weekly_digest',
            field=models.BooleanField(default=True),
        ),
    ]
