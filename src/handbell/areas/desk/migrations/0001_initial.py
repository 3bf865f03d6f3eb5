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
            name='SavedAnswer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('question', models.CharField(max_length=300)),
                ('text', models.TextField()),
                ('spanish_question', models.CharField(blank=True, max_length=300)),
                ('spanish_text', models.TextField(blank=True)),
                ('ends_on', models.DateField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Signpost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('wish', models.CharField(choices=[('volunteer', 'Volunteering'), ('give_money', 'Giving money'), ('give_goods', 'Giving food or goods'), ('get_help', 'Getting food or help')], max_length=20, unique=True)),
                ('url', models.URLField()),
            ],
        ),
        migrations.CreateModel(
            name='Chat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('channel', models.CharField(default='web', max_length=10)),
                ('sender', models.CharField(db_index=True, max_length=40)),
                ('address', models.CharField(blank=True, max_length=254)),
                ('unproven_address', models.CharField(blank=True, max_length=254)),
                ('proof', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('language', models.CharField(default='en', max_length=8)),
                ('rsvp', models.JSONField(default=dict)),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='chats', to='core.person')),
            ],
        ),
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
            name='Referral',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('opened_at', models.DateTimeField()),
                ('closed_at', models.DateTimeField(db_index=True, null=True)),
                ('reply', models.TextField(blank=True)),
                ('saved', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='desk.savedanswer')),
            ],
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('channel', models.CharField(max_length=10)),
                ('words', models.TextField()),
                ('topic', models.CharField(blank=True, max_length=30)),
                ('asked_at', models.DateTimeField(db_index=True)),
                ('outcome', models.CharField(choices=[('answered', 'Answered alone'), ('offered', 'Offered the nearest'), ('passed', 'Passed to a person'), ('alarm', 'Possible danger'), ('rsvp', 'Making an RSVP'), ('chat', 'Small talk'), ('refused', 'Turned away')], max_length=10)),
                ('source', models.CharField(blank=True, choices=[('saved', 'A saved answer'), ('picked', 'A saved answer that they picked'), ('model', 'A saved answer that the model picked'), ('hours', 'Opening hours'), ('event', 'An event'), ('page', 'A link to a page')], max_length=10)),
                ('heading', models.TextField(blank=True)),
                ('reply', models.TextField(blank=True)),
                ('link', models.CharField(blank=True, max_length=200)),
                ('link_label', models.CharField(blank=True, max_length=120)),
                ('offers', models.JSONField(default=list)),
                ('to_confirm', models.BooleanField(db_index=True, default=False)),
                ('chat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='questions', to='desk.chat')),
                ('event', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='desk.event')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='desk_questions', to='core.person')),
                ('referral', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='questions', to='desk.referral')),
                ('answer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='uses', to='desk.savedanswer')),
            ],
        ),
        migrations.CreateModel(
            name='Wording',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('answer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='wordings', to='desk.savedanswer')),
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
