"""The table of matches."""

from linksift._matches import MatchTable


def table_with_rules():
    table = MatchTable()
    table.add("a.io", 0, 4)
    table.add("b.io", 10, 14, rule="in a list")
    table.add("c.sh", 20, 24, ("file_name",), rule="may be a file")
    table.add_near_miss(30, 34, "unknown_ending", rule="no such TLD")
    return table


def test_a_part_of_a_table_keeps_the_rules_of_its_matches():
    table = table_with_rules()
    assert table.copy().rules == {10: "in a list", 20: "may be a file"}
    assert table.within(5, 15).rules == {10: "in a list"}
    assert table.without([(5, 15)]).rules == {20: "may be a file"}
    assert [miss.rule for miss in table.without([(5, 15)]).near_misses] == ["no such TLD"]


def test_merged_tables_keep_the_rules_of_both():
    other = MatchTable()
    other.add("d.io", 5, 9, rule="after a label")
    assert table_with_rules().merged(other).rules == {
        5: "after a label",
        10: "in a list",
        20: "may be a file",
    }
