import django.db.models.deletion
import handbell.areas.pantry.rules.categories
import handbell.core.models.people
from decimal import Decimal
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('core', '0002_organization_emergency_wording_and_more'),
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
                ('recall', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='lots', to='pantry.recall')),
                ('storage', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lots', to='pantry.storage')),
            ],
        ),
        migrations.CreateModel(
            name='Movement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('received', 'Received'), ('handed_out', 'Handed out'), ('sent', 'Sent to a partner'), ('spoiled', 'Thrown away'), ('counted', 'Corrected by a count')], max_length=12)),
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
                'indexes': [models.Index(fields=['kind', 'at'], name='movements_of_a_period')],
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
        migrations.AddIndex(
            model_name='lot',
            index=models.Index(condition=models.Q(('on_hand__gt', 0)), fields=['item'], name='lots_in_stock'),
        ),
        migrations.AddConstraint(
            model_name='lot',
            constraint=models.CheckConstraint(condition=models.Q(('on_hand__gte', 0)), name='stock_is_never_negative'),
        ),
    ]
