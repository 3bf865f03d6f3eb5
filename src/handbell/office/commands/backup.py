from pathlib import Path

import click
from django.conf import settings

from handbell.core import words
from handbell.core.errors import Refused
from handbell.office import storage
from handbell.office.keeping import archive, copying, photos


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--without-photos", is_flag=True, help="Leave out the helpline's photos, as nightly copies do.")
def command(file: Path, without_photos: bool) -> None:
    """Save everything, with files and passwords, in one file. Handbell may be running."""
    storage.open_organization()
    file = file.resolve()
    if file.exists() and not file.is_file():
        raise Refused(f"{file} is not an ordinary file.")
    if file.exists() and _is_something_else(file):
        raise Refused(f"That would overwrite {file.name}, which is not an earlier copy. Choose another name.")
    made = copying.make(file, with_photos=not without_photos)
    records = words.count(sum(table.rows for table in made.tables.values()), "record")
    click.echo(f"Saved {records} and {words.count(len(made.files), 'file')} in {file}, and read them back.")
    click.echo("It holds people's details and your passwords, so keep it private.", err=True)
    if any(map(photos.is_one, made.files)):
        click.echo(
            "It also holds helpline photos, which people were told would be deleted. "
            "For a copy to keep, use --without-photos.",
            err=True,
        )


def _is_something_else(file: Path) -> bool:
    """An empty file, as from `mktemp`, has nothing to lose, unless it is one of Handbell's own."""
    if file.stat().st_size:
        return not archive.looks_like_one(file)
    return file.is_relative_to(settings.HANDBELL_DATA.resolve())
