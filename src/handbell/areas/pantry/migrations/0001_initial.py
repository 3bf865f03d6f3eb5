import datetime
import django.db.models.deletion
import handbell.areas.pantry.rules.categories
import handbell.core.models.people
from decimal import Decimal
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_staff_and_areas'),
    ]

    operations = [
        migrations.CreateModel(
            name='Stockroom',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='Storage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, unique=True)),
                ('keeps', models.CharField(choices=[(handbell.areas.pantry.rules.categories.Keeping['DRY'], 'Room temperature'), (handbell.areas.pantry.rules.categories.Keeping['CHILLED'], 'Chilled'), (handbell.areas.pantry.rules.categories.Keeping['FROZEN'], 'Frozen')], default='dry', max_length=10)),
            ],
            options={
                'verbose_name': 'storage place',
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('key', models.TextField(unique=True)),
                ('category', models.CharField(choices=[('produce', 'Fruit and vegetables'), ('bakery', 'Bread and baked goods'), ('dairy', 'Dairy'), ('eggs', 'Eggs'), ('meat', 'Meat and fish'), ('frozen', 'Frozen food'), ('canned', 'Cans and jars'), ('dry', 'Dry goods'), ('snacks', 'Snacks'), ('drinks', 'Drinks'), ('baby_food', 'Baby food'), ('prepared', 'Prepared food'), ('formula', 'Infant formula'), ('hygiene', 'Toiletries and diapers'), ('household', 'Household and school supplies'), ('clothing', 'Clothing'), ('bedding', 'Bedding and towels'), ('pet', 'Pet supplies'), ('relief', 'Relief supplies'), ('other', 'Other')], max_length=12)),
                ('keeps', models.CharField(choices=[(handbell.areas.pantry.rules.categories.Keeping['DRY'], 'Room temperature'), (handbell.areas.pantry.rules.categories.Keeping['CHILLED'], 'Chilled'), (handbell.areas.pantry.rules.categories.Keeping['FROZEN'], 'Frozen')], default='dry', max_length=10)),
                ('unit', models.CharField(max_length=20)),
                ('pounds_each', models.DecimalField(decimal_places=8, max_digits=14)),
                ('weight_is_estimate', models.BooleanField(default=False)),
                ('warning_days', models.PositiveSmallIntegerField(default=3)),
                ('minimum', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('listed', models.BooleanField(default=True)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('pounds_each__gt', 0)), name='items_weigh_something')],
            },
        ),
        migrations.CreateModel(
            name='Barcode',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=48, unique=True)),
                ('unit', models.CharField(blank=True, max_length=20)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='barcodes', to='pantry.item')),
            ],
        ),
        migrations.CreateModel(
            name='Lot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('on_hand', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('guessed', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('dated', models.DateField(null=True)),
                ('date_kind', models.CharField(blank=True, choices=[(handbell.areas.pantry.rules.categories.DateKind['USE_BY'], 'Use by'), (handbell.areas.pantry.rules.categories.DateKind['BEST_BEFORE'], 'Best before')], max_length=12)),
                ('date_is_estimate', models.BooleanField(default=False)),
                ('code', models.CharField(blank=True, max_length=40)),
                ('source', models.CharField(blank=True, max_length=120)),
                ('received_at', models.DateTimeField()),
                ('counted_at', models.DateTimeField()),
                ('giver', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='lots_given', to='core.person')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lots', to='pantry.item')),
            ],
        ),
        migrations.CreateModel(
            name='Offer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('source', models.CharField(choices=[('form', 'The public form'), ('message', 'A message'), ('staff', 'Staff'), ('stock', 'Our own stock')], max_length=10)),
                ('state', models.CharField(choices=[('unproven', 'Address not confirmed'), ('open', 'Open'), ('done', 'Done'), ('declined', 'Not taken'), ('withdrawn', 'Withdrawn')], db_index=True, default='open', max_length=10)),
                ('words', models.TextField(blank=True)),
                ('via', models.CharField(blank=True, max_length=10)),
                ('unproven', models.JSONField(default=dict)),
                ('ready_on', models.DateField(null=True)),
                ('delivers', models.BooleanField(default=True)),
                ('place', models.CharField(blank=True, max_length=200)),
                ('waits_for', models.CharField(blank=True, choices=[('safety', 'Needs a safety check'), ('details', 'Needs its details'), ('size', 'Needs your go-ahead'), ('choice', 'Needs a choice of partner'), ('shelf', 'Is it still there?'), ('home', 'No home yet')], max_length=10)),
                ('risks', models.JSONField(default=list)),
                ('vouched', models.JSONField(default=list)),
                ('approved', models.BooleanField(default=False)),
                ('told', models.CharField(blank=True, max_length=64)),
                ('created_at', models.DateTimeField(db_index=True)),
                ('closed_at', models.DateTimeField(null=True)),
                ('giver', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='offers', to='core.person')),
            ],
        ),
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('category', models.CharField(choices=[('produce', 'Fruit and vegetables'), ('bakery', 'Bread and baked goods'), ('dairy', 'Dairy'), ('eggs', 'Eggs'), ('meat', 'Meat and fish'), ('frozen', 'Frozen food'), ('canned', 'Cans and jars'), ('dry', 'Dry goods'), ('snacks', 'Snacks'), ('drinks', 'Drinks'), ('baby_food', 'Baby food'), ('prepared', 'Prepared food'), ('formula', 'Infant formula'), ('hygiene', 'Toiletries and diapers'), ('household', 'Household and school supplies'), ('clothing', 'Clothing'), ('bedding', 'Bedding and towels'), ('pet', 'Pet supplies'), ('relief', 'Relief supplies'), ('other', 'Other')], max_length=12)),
                ('keeps', models.CharField(max_length=10)),
                ('quantity', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('unit', models.CharField(max_length=20)),
                ('pounds_each', models.DecimalField(decimal_places=8, max_digits=14)),
                ('dated', models.DateField(null=True)),
                ('date_kind', models.CharField(blank=True, max_length=12)),
                ('date_is_estimate', models.BooleanField(default=False)),
                ('lot', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='batches', to='pantry.lot')),
                ('offer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='batches', to='pantry.offer')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Partner',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('weekday_bits', models.PositiveSmallIntegerField(default=31)),
                ('opens', models.TimeField(default=datetime.time(9, 0))),
                ('closes', models.TimeField(default=datetime.time(17, 0))),
                ('address', models.CharField(blank=True, max_length=200)),
                ('name', models.CharField(max_length=120, unique=True)),
                ('categories', models.JSONField(default=list)),
                ('needs', models.JSONField(default=list)),
                ('has_fridge', models.BooleanField(default=False)),
                ('has_freezer', models.BooleanField(default=False)),
                ('weekly_pounds', models.PositiveIntegerField(default=200)),
                ('needs_driver', models.BooleanField(default=False)),
                ('paused', models.BooleanField(default=False)),
                ('token', models.CharField(default=handbell.core.models.people.new_token, max_length=40, unique=True)),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='partners', to='core.person')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.AddField(
            model_name='offer',
            name='first_choice',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='pantry.partner'),
        ),
        migrations.CreateModel(
            name='Pickup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(db_index=True)),
                ('state', models.CharField(choices=[('planned', 'Planned'), ('done', 'Collected'), ('cancelled', 'Called off')], db_index=True, default='planned', max_length=10)),
                ('stage', models.PositiveSmallIntegerField(choices=[(0, 'New'), (1, 'Confirmed'), (2, 'Reminded'), (3, 'Asked If Done')], default=0)),
                ('wants_driver', models.BooleanField(default=False)),
                ('collected_by', models.CharField(blank=True, max_length=120)),
                ('collected_at', models.DateTimeField(null=True)),
                ('driver', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='drives', to='core.person')),
                ('offer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='pickups', to='pantry.offer')),
                ('partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='pickups', to='pantry.partner')),
            ],
        ),
        migrations.CreateModel(
            name='Recall',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.CharField(max_length=300)),
                ('codes', models.JSONField(default=list)),
                ('dated_from', models.DateField(null=True)),
                ('dated_until', models.DateField(null=True)),
                ('cleared', models.JSONField(default=list)),
                ('opened_at', models.DateTimeField()),
                ('closed_at', models.DateTimeField(null=True)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='recalls', to='pantry.item')),
            ],
        ),
        migrations.AddField(
            model_name='lot',
            name='recall',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='lots', to='pantry.recall'),
        ),
        migrations.CreateModel(
            name='SetAside',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('quantity', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('day', models.DateField(db_index=True)),
                ('purpose', models.CharField(blank=True, max_length=120)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='asides', to='pantry.item')),
            ],
            options={
                'ordering': ['day', 'pk'],
            },
        ),
        migrations.AddField(
            model_name='lot',
            name='storage',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lots', to='pantry.storage'),
        ),
        migrations.CreateModel(
            name='Movement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('received', 'Received'), ('handed_out', 'Handed out'), ('sent', 'Sent to a partner'), ('spoiled', 'Thrown away'), ('counted', 'Corrected by a count'), ('moved', 'Moved')], max_length=12)),
                ('change', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('at', models.DateTimeField()),
                ('recipient', models.CharField(blank=True, max_length=120)),
                ('note', models.CharField(blank=True, max_length=200)),
                ('is_guess', models.BooleanField(default=False)),
                ('undone', models.BooleanField(default=False)),
                ('lot', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='movements', to='pantry.lot')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='goods_received', to='core.person')),
            ],
            options={
                'indexes': [models.Index(fields=['kind', 'at', 'undone', 'lot', 'change'], name='movements_of_a_period')],
            },
        ),
        migrations.CreateModel(
            name='Pack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=20)),
                ('size', models.DecimalField(decimal_places=3, default=Decimal('1'), max_digits=14)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='packs', to='pantry.item')),
            ],
            options={
                'ordering': ['size'],
                'constraints': [models.UniqueConstraint(fields=('item', 'name'), name='one_size_a_pack'), models.CheckConstraint(condition=models.Q(('size__gt', 0)), name='packs_hold_something')],
            },
        ),
        migrations.CreateModel(
            name='Placement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('asked', 'Asked'), ('agreed', 'Agreed'), ('collected', 'Collected'), ('declined', 'Said no'), ('lapsed', 'Did not answer'), ('missed', 'Not collected'), ('withdrawn', 'Withdrawn')], db_index=True, max_length=10)),
                ('quantity', models.DecimalField(decimal_places=3, default=Decimal('0'), max_digits=14)),
                ('proposed_for', models.DateTimeField()),
                ('changed_at', models.DateTimeField(db_index=True)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='placements', to='pantry.batch')),
                ('partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='placements', to='pantry.partner')),
                ('pickup', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='placements', to='pantry.pickup')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('quantity__gt', 0)), name='placements_hold_something')],
            },
        ),
        migrations.CreateModel(
            name='Policy',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('weekday_bits', models.PositiveSmallIntegerField(default=31)),
                ('opens', models.TimeField(default=datetime.time(9, 0))),
                ('closes', models.TimeField(default=datetime.time(17, 0))),
                ('address', models.CharField(blank=True, max_length=200)),
                ('most_value', models.PositiveIntegerField(default=250)),
                ('most_units', models.PositiveIntegerField(default=150)),
                ('lead_percent', models.PositiveSmallIntegerField(default=25)),
                ('checker', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.person')),
                ('driver_skill', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='core.skill')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_pantry_policy')],
            },
        ),
        migrations.AddIndex(
            model_name='lot',
            index=models.Index(condition=models.Q(('on_hand__gt', 0)), fields=['item'], name='lots_in_stock'),
        ),
        migrations.AddConstraint(
            model_name='lot',
            constraint=models.CheckConstraint(condition=models.Q(('on_hand__gte', 0)), name='stock_is_never_negative'),
        ),
    ]
