"""The two secrets, a teacher's key and a student's resume code. Only their hashes are stored."""

import hashlib
import secrets
import unicodedata

# Crockford's base 32 has no letter that looks like a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OIL", "011")
# 60 bits: too many to guess, so no lockout is needed, and nobody can lock a classmate out.
_CODE_LENGTH = 12


def _sha256(*parts: str) -> bytes:
    return hashlib.sha256("\n".join(parts).encode()).digest()


def _letters(entropy: bytes, length: int) -> str:
    return "".join(_ALPHABET[byte % 32] for byte in entropy[:length])


def new_assignment_id() -> str:
    return _letters(secrets.token_bytes(12), 12).lower()


def new_receipt() -> str:
    return "R" + _letters(secrets.token_bytes(9), 9)


def new_teacher_key() -> str:
    return secrets.token_urlsafe(24)


def teacher_hash(key: str) -> str:
    return _sha256(key).hex()


def resume_code(assignment: str, student: str, key: str | None = None) -> str:
    """Random; or derived from a client's random key, so that a retry gets the same code."""
    code = _letters(_sha256(assignment, student, key or secrets.token_hex()), _CODE_LENGTH)
    return "-".join(code[start : start + 4] for start in range(0, _CODE_LENGTH, 4))


def code_hash(assignment: str, code: str) -> str:
    typed = unicodedata.normalize("NFKC", code).upper().translate(_MISREADINGS)
    return _sha256(assignment, "".join(filter(str.isalnum, typed))).hex()


def variant_seed(salt: str, student: str, exercise: int) -> int:
    return int.from_bytes(_sha256(salt, student, str(exercise))[:6])
