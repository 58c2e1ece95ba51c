from infra.links import read_link, signed_link, switch_links


def test_a_link_counts_only_as_it_was_signed_and_only_for_its_page(store):
    with store.write() as connection:
        assert signed_link(connection, "confirm", "ACT-1") is None
        switch_links(connection, "https://help.acme.example/")
        link = signed_link(connection, "confirm", "ACT-1", "abc")
        other = signed_link(connection, "confirm", "ACT-2", "abc")
    start, _, token = link.rpartition("/")
    mixed = other.rpartition("/")[2].partition(".")[0] + "." + token.partition(".")[2]

    with store.read() as connection:
        assert start == "https://help.acme.example/confirm"
        assert read_link(connection, "confirm", token) == ["ACT-1", "abc"]
        assert read_link(connection, "helped", token) is None
        assert [read_link(connection, "confirm", bad) for bad in (mixed, "", "é.é")] == [None] * 3
