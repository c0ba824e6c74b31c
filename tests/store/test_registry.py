from tests.support import bokf


def test_a_second_folder_of_one_name_gets_its_own_id(tmp_path):
    ids = [bokf("scaffold", tmp_path / side / "My KB", "--json").json["id"] for side in "aba"]
    assert ids == ["my-kb", "my-kb-2", "my-kb"]
    assert bokf("get-active", "--json").json == {"id": "my-kb", "path": str(tmp_path / "a/My KB")}


def test_a_bundle_is_found_by_id_by_working_directory_or_as_the_active_one(example, monkeypatch):
    assert bokf("stats").code == 2
    assert bokf("register", "trials", example).code == 0
    assert bokf("register", "trials", example).code == 2
    assert bokf("register", "--list").out == f"trials  {example.root}\n"
    assert bokf("stats", "trials", "--json").json["nodes"] == 8
    bokf("set-active", "trials")
    assert bokf("get", "Fatigue").code == 0
    bokf("register", "--unregister", "trials")
    assert bokf("get-active", "--json").json == {"id": None}
    monkeypatch.chdir(example.root / "knowledge" / "molecule")
    assert bokf("get", "Fatigue").code == 0


def test_a_malformed_registry_is_reported_and_kept(kb, tmp_path):
    file = tmp_path / "registry.yaml"
    file.write_text("bases: [oops")
    refused = bokf("register", "a", kb, "--root", tmp_path)
    assert (refused.code, str(file) in refused.err) == (2, True)
    assert file.read_text() == "bases: [oops"


def test_an_invalid_id_is_refused(kb):
    assert bokf("register", "Two--Words", kb).code == 2


def test_one_command_in_two_projects_makes_two_bundles(tmp_path, monkeypatch):
    for project in ("a", "b"):
        (tmp_path / project).mkdir()
        monkeypatch.chdir(tmp_path / project)
        bokf("ingest", "--text", f"A note of project {project}.", "--into", "kb")
        assert bokf("stats", "--json").json["nodes"] == 1
    assert bokf("get-active", "--json").json["id"] == "b-kb"
