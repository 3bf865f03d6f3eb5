"""Rate limits, shared by every process through the cache."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.core.cache import cache
from django.http import HttpRequest

from handbell.core import clock
from handbell.core.locking import write_lock


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    per: timedelta

    def allows(self, who: str) -> bool:
        """Count one more use by `who`, if there is room for it."""
        key = f"limit:{self.name}:{hashlib.sha256(who.encode()).hexdigest()}"
        now = clock.real_now()
        with write_lock():
            uses = [then for then in cache.get(key, []) if now - then < self.per]
            if len(uses) >= self.most:
                return False
            cache.set(key, [*uses, now], self.per.total_seconds())
        return True


def caller_of(request: HttpRequest) -> str:
    """Whom to count a request against. One IPv6 line holds a whole /64, and may call from any address in it."""
    address: str = request.META["REMOTE_ADDR"]
    try:
        long = IPv6Address(address)
    except ValueError:
        return address
    return str(long.ipv4_mapped or IPv6Network((int(long), 64), strict=False))
