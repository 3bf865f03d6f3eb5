import django.db.models.deletion
import handbell.core.models.people
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_organization_hour_value_organization_weekly_digest'),
    ]

    operations = [
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('title', models.CharField(max_length=100)),
                ('about', models.TextField(blank=True)),
                ('starts_at', models.DateTimeField()),
                ('ends_at', models.DateTimeField(db_index=True)),
                ('place', models.CharField(blank=True, max_length=200)),
                ('parking', models.TextField(blank=True)),
                ('listed', models.BooleanField(default=True)),
                ('takes_rsvps', models.BooleanField(default=True)),
                ('rsvp_by', models.DateField(blank=True, null=True)),
                ('capacity', models.PositiveIntegerField(blank=True, null=True)),
                ('largest_party', models.PositiveSmallIntegerField(default=6)),
                ('cancelled', models.BooleanField(default=False)),
                ('sequence', models.PositiveIntegerField(default=0)),
                ('walk_ins', models.PositiveIntegerField(default=0)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('ends_at__gt', models.F('starts_at'))), name='event_runs_forward')],
            },
        ),
        migrations.CreateModel(
            name='News',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sequence', models.PositiveIntegerField()),
                ('text', models.TextField(blank=True)),
                ('was_starts_at', models.DateTimeField()),
                ('was_ends_at', models.DateTimeField()),
                ('was_place', models.CharField(blank=True, max_length=200)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='news', to='desk.event')),
            ],
            options={
                'ordering': ['sequence'],
            },
        ),
        migrations.CreateModel(
            name='Opening',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('weekday', models.PositiveSmallIntegerField()),
                ('opens', models.TimeField()),
                ('closes', models.TimeField()),
            ],
            options={
                'ordering': ['weekday', 'opens'],
                'constraints': [models.CheckConstraint(condition=models.Q(('weekday__lte', 6)), name='opening_on_a_weekday')],
            },
        ),
        migrations.CreateModel(
            name='RsvpRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('name', models.CharField(max_length=120)),
                ('email', models.EmailField(max_length=254)),
                ('size', models.PositiveSmallIntegerField()),
                ('note', models.TextField(blank=True)),
                ('language', models.CharField(max_length=8)),
                ('made_at', models.DateTimeField(db_index=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='requests', to='desk.event')),
            ],
        ),
        migrations.CreateModel(
            name='Rsvp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('size', models.PositiveSmallIntegerField(default=1)),
                ('note', models.TextField(blank=True)),
                ('state', models.CharField(choices=[('going', 'Going'), ('offered', 'Offered places'), ('waiting', 'Waiting'), ('cancelled', 'Cancelled'), ('lapsed', 'Did not answer an offer'), ('removed', 'Taken off the list')], default='going', max_length=10)),
                ('since', models.DateTimeField()),
                ('channel', models.CharField(blank=True, choices=[('email', 'Email'), ('sms', 'Text message'), ('whatsapp', 'WhatsApp')], max_length=10)),
                ('mailbox', models.CharField(blank=True, max_length=254)),
                ('heard', models.PositiveIntegerField(default=0)),
                ('told_at', models.DateTimeField(null=True)),
                ('came', models.PositiveSmallIntegerField(default=0)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rsvps', to='desk.event')),
                ('person', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rsvps', to='core.person')),
            ],
            options={
                'indexes': [models.Index(fields=['event', 'state', 'size'], name='rsvps_by_state')],
                'constraints': [models.UniqueConstraint(fields=('event', 'person'), name='one_rsvp_an_event'), models.CheckConstraint(condition=models.Q(('size__gte', 1)), name='party_of_at_least_one')],
            },
        ),
    ]
