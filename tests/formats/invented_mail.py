"""Outlook mail, written from the format's specification."""

import struct

END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def compound_file(tree):
    """`tree` maps names to bytes, which must be under 4 KiB, or to other trees."""
    entries, small, small_table = [], bytearray(), []

    def add(name, value):
        entry = {"name": name, "kind": 1, "right": FREE, "child": FREE, "start": END, "size": 0}
        entries.append(entry)
        number = len(entries) - 1
        if isinstance(value, bytes):
            assert 0 < len(value) < 4096
            first, count = len(small_table), -(-len(value) // 64)
            small_table.extend([*range(first + 1, first + count), END])
            small.extend(value.ljust(count * 64, b"\0"))
            entry.update(kind=2, start=first, size=len(value))
            return number
        holder, link = entry, "child"
        for inner in sorted(value, key=lambda each: (len(each), each.upper())):
            holder[link] = add(inner, value[inner])
            holder, link = entries[holder[link]], "right"
        return number

    add("Root Entry", tree)
    table = [TABLE] * 4

    def chain(size):
        first = len(table)
        table.extend([*range(first + 1, first + -(-size // 512)), END])
        return first

    index = struct.pack(f"<{len(small_table)}I", *small_table)
    directory_at, index_at = chain(128 * len(entries)), chain(len(index))
    entries[0].update(kind=5, start=chain(len(small)), size=len(small))
    directory = b"".join(
        struct.pack("<64sHBB", each["name"].encode("utf-16-le"), 2 * len(each["name"]) + 2, each["kind"], 1)
        + struct.pack("<III36xIQ", FREE, each["right"], each["child"], each["start"], each["size"])
        for each in entries
    )
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10x", 62, 3, 0xFFFE, 9, 6)
    header += struct.pack(
        "<12I", 4, directory_at, 0, 4096, index_at, -(-len(index) // 512), END, 0, *range(4)
    )
    parts = [
        (header, b"\xff"),
        (struct.pack("<512I", *table, *[FREE] * (512 - len(table))), b""),
        (directory, b"\0"),
        (index, b"\xff"),
        (bytes(small), b"\0"),
    ]
    return b"".join(part + filler * (-len(part) % 512) for part, filler in parts)


def properties(**by_number):
    """`p1000="text"` is the property 0x1000."""
    kinds = {str: "001F", bytes: "0102", dict: "000D"}
    return {
        f"__substg1.0_{name[1:]}{kinds[type(value)]}": (
            value.encode("utf-16-le") if isinstance(value, str) else value
        )
        for name, value in by_number.items()
    }


def message(*attachments, inner=False, fixed=(), **by_number):
    table = bytes(24 if inner else 32) + b"".join(struct.pack("<IIQ", tag, 6, value) for tag, value in fixed)
    attached = {f"__attach_version1.0_#{at:08X}": each for at, each in enumerate(attachments)}
    return properties(p001A="IPM.Note", **by_number) | attached | {"__properties_version1.0": table}
