import datetime
import django.db.models.deletion
import handbell.core.models.people
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_staff_and_areas'),
    ]

    operations = [
        migrations.CreateModel(
            name='Helper',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('languages', models.JSONField(default=list)),
                ('needs', models.JSONField(default=list)),
                ('trusted', models.BooleanField(default=False)),
                ('at_night', models.BooleanField(default=False)),
                ('asked_at', models.DateTimeField(null=True)),
                ('person', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='helper', to='core.person')),
            ],
        ),
        migrations.CreateModel(
            name='Photo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.FileField(blank=True, upload_to='')),
                ('raw', models.BooleanField(default=True)),
                ('expires_at', models.DateTimeField(db_index=True)),
                ('arrival', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.arrival')),
            ],
        ),
        migrations.CreateModel(
            name='Request',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('source', models.CharField(choices=[('web', 'Web page'), ('api', 'API'), ('email', 'Email'), ('sms', 'Text message'), ('whatsapp', 'WhatsApp')], max_length=10)),
                ('language', models.CharField(default='en', max_length=8)),
                ('words', models.TextField(blank=True)),
                ('need', models.CharField(choices=[('looking', 'Reading and describing'), ('directions', 'Finding the way'), ('devices', 'Phones and computers')], default='looking', max_length=10)),
                ('level', models.CharField(choices=[('ordinary', 'Ordinary'), ('sensitive', 'Sensitive'), ('emergency', 'Emergency')], max_length=10)),
                ('concerns', models.CharField(blank=True, max_length=60)),
                ('channel', models.CharField(blank=True, choices=[('email', 'Email'), ('sms', 'Text message'), ('whatsapp', 'WhatsApp')], max_length=10)),
                ('address', models.CharField(blank=True, db_index=True, max_length=254)),
                ('writes_back', models.BooleanField(default=False)),
                ('stage', models.CharField(choices=[('looking', 'Reading the photo'), ('consulting', 'With the Dispatcher'), ('asking', 'Asking volunteers'), ('on call', 'With the coordinator'), ('backup', 'With the backup'), ('after hours', 'Waiting for the helpline to open'), ('stuck', 'Nobody has answered'), ('taken', 'Taken'), ('talking', 'Being helped'), ('reply due', "Waiting for the helper's reply"), ('closed', 'Closed')], max_length=12)),
                ('deadline', models.DateTimeField(null=True)),
                ('asked_at', models.DateTimeField(db_index=True)),
                ('heard_at', models.DateTimeField()),
                ('first_help_at', models.DateTimeField(null=True)),
                ('closed_at', models.DateTimeField(null=True)),
                ('outcome', models.CharField(blank=True, choices=[('helped', 'Helped by a person'), ('machine', 'Answered by a machine'), ('dealt with', 'Dealt with by a coordinator'), ('withdrawn', 'No longer needed'), ('unanswered', 'Nobody could help')], max_length=12)),
                ('helped', models.BooleanField(null=True)),
                ('helper', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='help_given', to='core.person')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='help_requests', to='core.person')),
            ],
        ),
        migrations.CreateModel(
            name='Remark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('voice', models.CharField(choices=[('requester', 'The person asking'), ('helper', 'Helper'), ('machine', 'A machine'), ('handbell', 'Update')], max_length=10)),
                ('words', models.TextField(blank=True)),
                ('at', models.DateTimeField()),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.person')),
                ('photo', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='helpline.photo')),
                ('request', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='remarks', to='helpline.request')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='photo',
            name='request',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='photos', to='helpline.request'),
        ),
        migrations.CreateModel(
            name='Line',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('opens_at', models.TimeField(default=datetime.time(8, 0))),
                ('closes_at', models.TimeField(default=datetime.time(20, 0))),
                ('weekday_bits', models.PositiveSmallIntegerField(default=0)),
                ('model_sees', models.BooleanField(default=False)),
                ('backup', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.person')),
                ('on_call', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.person')),
                ('skill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.skill')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_helpline')],
            },
        ),
        migrations.AddIndex(
            model_name='request',
            index=models.Index(condition=models.Q(('closed_at', None)), fields=['id'], name='help_requests_open'),
        ),
        migrations.AddConstraint(
            model_name='request',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('closed_at', None), ('outcome', ''), models.Q(('stage', 'closed'), _negated=True)), models.Q(('closed_at__isnull', False), ('stage', 'closed'), models.Q(('outcome', ''), _negated=True)), _connector='OR'), name='help_ends_with_an_outcome'),
        ),
        migrations.AddIndex(
            model_name='photo',
            index=models.Index(condition=models.Q(('raw', True)), fields=['id'], name='help_photos_raw'),
        ),
    ]
