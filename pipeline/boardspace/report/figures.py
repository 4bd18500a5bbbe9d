"""Numbers as a reader would say them."""

import math

from markupsafe import Markup

_SCALES = {10**15: "quadrillion", 10**12: "trillion", 10**9: "billion", 10**6: "million"}


def roughly(count: float) -> str:
    """A whole number to three significant digits: `12`, `10,900`, `345 billion`."""
    rounded = float(f"{count:.3g}")
    for scale, name in _SCALES.items():
        if scale <= rounded < 1000 * scale:
            return f"{rounded / scale:g} {name}"
    return f"{round(rounded):,}"


def percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def power(log10: float) -> Markup:
    """An estimate, from its logarithm, to two significant digits."""
    if log10 < 6:
        return Markup("{:,.10g}").format(float(f"{10**log10:.2g}"))
    mantissa, carry = f"{10 ** (log10 % 1):.1e}".split("e")
    exponent = math.floor(log10) + int(carry)
    return Markup("{}&nbsp;×&nbsp;10<sup>{}</sup>").format(mantissa, exponent)
