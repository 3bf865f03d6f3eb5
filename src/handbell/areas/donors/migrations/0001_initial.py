import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_staff_and_areas'),
    ]

    operations = [
        migrations.CreateModel(
            name='CiviSite',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=200)),
                ('api_secret', models.CharField(max_length=200)),
                ('site_secret', models.CharField(blank=True, max_length=200)),
                ('due_at', models.DateTimeField()),
                ('pulled_at', models.DateTimeField(null=True)),
                ('news', models.TextField(blank=True)),
                ('skipped', models.JSONField(default=list)),
                ('trouble', models.TextField(blank=True)),
                ('failures', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Standing',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('first_day', models.DateField(db_index=True)),
                ('last_day', models.DateField()),
                ('late_on', models.DateField(db_index=True, null=True)),
                ('risk', models.FloatField()),
                ('source', models.CharField(max_length=60)),
                ('currency', models.CharField(max_length=3)),
                ('year_cents', models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Donor',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('household', models.CharField(blank=True, db_index=True, max_length=200)),
                ('postal_address', models.TextField(blank=True)),
                ('deceased', models.BooleanField(default=False)),
                ('do_not_contact', models.BooleanField(default=False)),
                ('person', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='donor', to='core.person')),
            ],
        ),
        migrations.CreateModel(
            name='Gift',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(db_index=True)),
                ('currency', models.CharField(max_length=3)),
                ('cents', models.PositiveBigIntegerField()),
                ('refunded', models.PositiveBigIntegerField(default=0)),
                ('fee', models.PositiveBigIntegerField(default=0)),
                ('fee_currency', models.CharField(blank=True, max_length=3)),
                ('fund', models.CharField(blank=True, max_length=200)),
                ('void', models.BooleanField(default=False)),
                ('reference', models.CharField(blank=True, max_length=200)),
                ('source', models.CharField(max_length=60)),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='gifts', to='core.person')),
            ],
        ),
        migrations.CreateModel(
            name='Refund',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('gift_reference', models.CharField(blank=True, max_length=200)),
                ('reference', models.CharField(blank=True, max_length=200)),
                ('day', models.DateField()),
                ('cents', models.PositiveBigIntegerField()),
                ('gift', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='refunds', to='donors.gift')),
            ],
        ),
        migrations.CreateModel(
            name='Stewardship',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('letters_a_week', models.PositiveSmallIntegerField(default=3)),
                ('thanks_a_week', models.PositiveSmallIntegerField(default=10)),
                ('rest_days', models.PositiveSmallIntegerField(default=90)),
                ('signed_by', models.CharField(blank=True, max_length=120)),
                ('what_gifts_do', models.TextField(blank=True)),
                ('giving_url', models.CharField(blank=True, max_length=200)),
                ('lapse_text', models.TextField(blank=True)),
                ('monthly_text', models.TextField(blank=True)),
                ('thanks_text', models.TextField(blank=True)),
                ('postal_address', models.TextField(blank=True)),
                ('receipt_text', models.TextField(blank=True)),
                ('method', models.JSONField(default=dict)),
                ('rated_on', models.DateField(null=True)),
                ('rated_up_to', models.BigIntegerField(default=0)),
                ('complete_on', models.DateField(null=True)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_stewardship')],
            },
        ),
        migrations.CreateModel(
            name='DonorKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=60)),
                ('reference', models.CharField(max_length=200)),
                ('person', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='core.person')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('source', 'reference'), name='one_donor_a_key')],
            },
        ),
        migrations.CreateModel(
            name='DonorLetter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('lapse', 'We miss you'), ('monthly', 'Monthly gift stopped'), ('thanks', 'Thank you')], max_length=10)),
                ('reason', models.TextField()),
                ('last_day', models.DateField()),
                ('last_cents', models.BigIntegerField()),
                ('subject', models.CharField(max_length=150)),
                ('body', models.TextField()),
                ('by_post', models.BooleanField()),
                ('version', models.PositiveIntegerField(default=1)),
                ('worded_by', models.CharField(blank=True, max_length=120)),
                ('state', models.CharField(choices=[('waiting', 'Waiting for approval'), ('snoozed', 'Snoozed'), ('sending', 'Approved, and on its way'), ('to_print', 'Approved, to print'), ('sent', 'Sent'), ('unsent', 'Approved, but not delivered'), ('rejected', 'Rejected'), ('expired', 'Left unanswered'), ('withdrawn', 'Withdrawn')], db_index=True, default='waiting', max_length=10)),
                ('note', models.TextField(blank=True)),
                ('mistaken', models.BooleanField(default=False)),
                ('drafted_at', models.DateTimeField(db_index=True)),
                ('waits_until', models.DateTimeField()),
                ('sent_on', models.DateField(db_index=True, null=True)),
                ('message', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.message')),
                ('person', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='donor_letters', to='core.person')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('state__in', ['waiting', 'snoozed'])), fields=('person',), name='one_draft_a_donor')],
            },
        ),
        migrations.AddIndex(
            model_name='gift',
            index=models.Index(fields=['source', 'day'], name='gifts_by_source'),
        ),
        migrations.AddConstraint(
            model_name='gift',
            constraint=models.CheckConstraint(condition=models.Q(('cents__gt', 0), ('refunded__lte', models.F('cents'))), name='gift_adds_up'),
        ),
    ]
