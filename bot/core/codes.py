"""Deal codes that nobody can guess."""

import secrets

# There are 32 symbols, so 12 of them hold 60 bits. None is easily mistaken for another.
_SYMBOLS = "0123456789abcdefghjkmnpqrstvwxyz"


def code_from(randomness: bytes) -> str:
    symbols = "".join(_SYMBOLS[byte % len(_SYMBOLS)] for byte in randomness[:12])
    return "-".join((symbols[:4], symbols[4:8], symbols[8:]))


def fresh_code() -> str:
    return code_from(secrets.token_bytes(12))
