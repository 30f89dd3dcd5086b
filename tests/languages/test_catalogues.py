"""Our translation is whole, and a teacher's is read as text."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from babel.messages.pofile import read_po

import visualizer
from helpers import ROOT, cli, load
from languages.catalogues import RUSSIAN, RUSSIAN_COUNTS, pseudo_language, russian, translation
from visualizer.story import numbers
from visualizer.story.catalogue import english, say
from visualizer.story.names import class_names, data_name, feature_names
from visualizer.story.translation import speaking
from visualizer.vocabulary import PRESETS

PORTUGUESE = ROOT / "visualizer/story/languages/pt.po"
# Portuguese spells these as English does.
SHARED = {"final", "perceptron", "adaline", "zero", "online", "quiz", "exp", "ηtx"}
SHARED |= {"pagedown", "pageup", "home", "end"}


def test_every_message_has_a_current_translation():
    with PORTUGUESE.open("rb") as file:
        catalog = read_po(file)
    entries = {entry.context: entry for entry in catalog if entry.id}
    sources = {k: tuple(m.values()) if isinstance(m, dict) else m for k, m in english().items()}
    assert {key: entry.id for key, entry in entries.items()} == sources
    for key, entry in entries.items():
        assert entry.string and all(entry.string) and not entry.fuzzy, key
        if entry.string == entry.id:
            words = re.findall(r"[^\W\d]{3,}", re.sub(r"\{.*?\}", " ", str(entry.id).lower()))
            assert set(words) <= SHARED, key
    assert "written by a language model" in catalog.header_comment


def test_numbers_and_plurals_are_brazilian():
    with speaking("pt"):
        assert [numbers.number(-1.5, 2), numbers.percent(0.875)] == ["−1,50", "87,50%"]
        assert [numbers.tick_label(v) for v in (0.25, 1274, 12500)] == [
            "0,25",
            "1274",
            "12\u202f500",
        ]
        assert say("run_name.eta", value=0.01) == "η = 0,01"
        assert [say("count.mistakes", count=n) for n in (0, 1, 2, 101, 1274)] == [
            *("0 erros", "1 erro", "2 erros", "101 erros", "1\u202f274 erros")
        ]
    assert say("count.mistakes", count=1274) == "1,274 mistakes"


def test_the_account_is_translated_but_an_option_to_type_is_not():
    said = cli("train", "tiny", "--eta", 0.5, "--lang", "pt").stdout
    assert "Oito pontos: 8 amostras" in said and "η = 0,5" in said
    assert re.search(r"w = \([-\d,]+; [-\d,]+\)", said) and not re.search(r"\d\.\d", said)
    said = cli("train", "tiny", "--learner", "adaline", "--lang", "pt").stdout
    assert re.search(r"--eta 0\.\d", said)
    assert "Eight points" in cli("train", "tiny").stdout


@pytest.mark.parametrize("preset", PRESETS)
def test_every_presets_title_is_translated(preset):
    data = load(preset, epochs=1).data
    with speaking("pt"):
        assert data_name(data) != data.name


def test_users_names_are_not_translated_even_if_they_look_like_ours(tmp_path):
    table = tmp_path / "Iris.csv"
    table.write_text("sepal length,column 2,kind\n1,2,class 0\n2,1,class 1\n3,5,class 0\n")
    own = visualizer.load(table).data
    given = visualizer.train([[0, 1], [1, 0]], [0.5, 2], name="Two moons").data
    with speaking("pt"):
        assert (data_name(own), class_names(own)) == ("Iris", ["class 0", "class 1"])
        assert feature_names(own) == ["sepal length", "column 2"]
        assert (data_name(given), class_names(given)) == ("Two moons", ["classe 0,5", "classe 2"])
        assert feature_names(load("iris", epochs=1).data)[0] == "compr. sépala"


def test_three_plural_forms_and_english_for_the_rest(tmp_path):
    with speaking(russian(tmp_path / "ru.po")):
        for count, form in RUSSIAN_COUNTS.items():
            assert say("count.updates", count=count) == RUSSIAN[form].format(count=count)
        assert say("count.epochs", count=21) == "21 epochs"
        assert say("format.comma") == "; "  # its numbers have commas


def test_a_teacher_fills_in_a_template(tmp_path):
    path = tmp_path / "es.po"
    assert cli("translate", "es", "-o", path).exit_code == 0
    blank = 'msgid "Eight points"\nmsgstr ""'
    text = path.read_text("utf-8").replace(blank, blank[:-1] + 'Ocho puntos"')
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))  # as Notepad saves it
    assert "already there" in cli("translate", "es", "-o", path).stderr
    assert "Ocho puntos: 8 samples" in cli("train", "tiny", "--lang", path).stdout


@pytest.mark.parametrize(
    "text",
    ["{guess.__class__}", "{guess!r}", "{guess:>9999}", "{guess[0]}", "{0}", "{guess} {", "x"],
)
def test_a_translation_has_just_its_own_fields(tmp_path, text):
    path = translation(tmp_path / "a.po", "es", lambda key, _: key == "plane.predicts" and text)
    with pytest.raises(
        visualizer.InputError, match=r"a.po: line \d+: .* plane.predicts (has|lacks)"
    ):
        visualizer.figure(load("tiny"), lang=path)


HEADER = 'msgid ""\nmsgstr ""\n"Language: es\\n"\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "Language"),
        ("hello", "line 1"),
        (HEADER + '\nmsgid "a"\nmsgstr "unclosed\n', "line 6"),
        (HEADER + '\nmsgid "a"\nmsgtsr "b"\n', "line 6"),
        (HEADER + '\nmsgid "a"\nmsgstr[x] "b"\n', "not a gettext"),
        (HEADER + '"Plural-Forms: nplurals=2; plural=exit(1);\\n"', "Plural-Forms"),
        (HEADER + '"Plural-Forms: nplurals=2; plural=n;\\n"', "Plural-Forms"),
        (HEADER + '"Plural-Forms: nplurals=2; plural=1/n;\\n"', "Plural-Forms"),
        (HEADER + "# época", "UTF-8"),
    ],
)
def test_a_broken_file_gets_one_line(tmp_path, content, cause):
    (path := tmp_path / "a.po").write_bytes(content.encode("latin-1"))
    result = cli("train", "tiny", "--lang", path)
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and "a.po" in line and cause in line


def test_a_translation_is_text_in_a_handout(tmp_path):
    text = r"\input{} | <b>".replace("{}", "")
    path = translation(tmp_path / "a.po", "es", lambda key, _: key == "table.epoch" and text)
    for name, escaped in ("a.tex", r"\textbackslash{}input"), ("a.md", r"\| &lt;b>"):
        visualizer.save(load("tiny"), tmp_path / name, lang=path)
        assert escaped in (tmp_path / name).read_text("utf-8")


def test_threads_keep_their_own_languages(tmp_path):
    languages, together = ["en", "pt", pseudo_language(tmp_path / "a.po")], Barrier(3)

    def film(lang):
        return visualizer.animate(load("tiny"), steps=(1, 2), size=(480, 270), lang=lang).content

    alone = list(map(film, languages))
    with ThreadPoolExecutor(3) as pool:
        at_once = list(pool.map(lambda lang: (together.wait(), film(lang))[1], languages))
    assert at_once == alone and len(set(alone)) == 3


def test_an_english_gif_imports_neither_babel_nor_matplotlib():
    code = "import sys, visualizer as v; v.animate(v.load('tiny'), lang='en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "numpy" in loaded and not {"babel", "matplotlib"} & set(loaded)
