def test_deadlines_come_with_health_reason_and_fixes(cli):
    assert cli("deadlines", "--json").json == []
    cli("add", "write the report 12h by today #work")
    cli("add", "send the invoice 15 min by friday")
    report, invoice = cli("deadlines", "--json").json
    assert (report["health"], report["deadline"]) == ("at_risk", "2027-03-09T00:00+01:00")
    assert report["spare_minutes"] < 0 and "will not fit" in report["reason"]
    assert "Move the deadline to Tue 9 Mar" in report["fixes"]
    assert (invoice["health"], invoice["fixes"]) == ("on_track", [])
    assert cli("deadlines", "--no-fixes", "--json").json[0]["fixes"] == []
