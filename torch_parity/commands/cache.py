import click

from torch_parity.support import cache, files


@click.command()
@click.option("--clear", is_flag=True, help="Remove all that no run is making right now.")
def command(clear: bool) -> None:
    """Print the cache's folder and size."""
    click.echo(files.cache_folder())
    items = cache.items()
    if clear:
        busy = [item for item in items if not item.remove()]
        click.echo(f"removed {_mebibytes(_size(items) - _size(busy))}")
        for item in busy:
            click.echo(f"kept {item.kind}/{item.path.name}, which a run is making")
        return
    for kind in sorted({item.kind for item in items}):
        click.echo(f"{kind}: {_mebibytes(_size([item for item in items if item.kind == kind]))}")
    click.echo(f"total: {_mebibytes(_size(items))} of {_mebibytes(cache.MAX_BYTES)}")


def _size(items: list[cache.CacheItem]) -> int:
    return sum(item.size for item in items)


def _mebibytes(size: int) -> str:
    return f"{size / 2**20:,.1f} MiB"
