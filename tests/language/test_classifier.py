import subprocess
import sys

from handbell.language import embedding
from handbell.language.classifier import EXAMPLES, Classifier, Example, load_examples

GOODS = [
    Example("a crate of apples", "food"),
    Example("fresh bread and rolls", "food"),
    Example("warm wool blankets", "bedding"),
    Example("pillows and sheets", "bedding"),
]


def test_a_text_scores_highest_for_the_examples_it_is_like(reading_model):
    scores = Classifier(lambda: GOODS).scores("some spare blankets")
    assert scores["bedding"] > 2 * scores["food"]


def test_extra_examples_teach_it_for_that_call_only(reading_model):
    goods = Classifier(lambda: GOODS)
    scores = goods.scores("toy trucks", extra=[Example("a box of toy cars", "toys")])
    assert max(scores, key=scores.get) == "toys"
    assert "toys" not in goods.scores("toy trucks")


def test_without_the_model_there_are_no_scores(no_reading_model):
    assert Classifier(lambda: GOODS).scores("apples") == {}


def test_a_failed_download_is_no_error(no_reading_model, monkeypatch):
    def offline(*args, **kwargs):
        raise OSError("no network")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    assert embedding.fetch_model() is False


def test_no_example_has_two_labels():
    for folder in EXAMPLES.iterdir():
        examples = set(load_examples(folder))
        assert len({example.text for example in examples}) == len(examples)


def test_a_plain_reply_does_not_load_the_model():
    program = (
        "import sys; from handbell.language.replies import read_reply;"
        "print(read_reply('Yes, thanks!').answer, 'onnxruntime' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "yes False\n"


def test_the_model_is_let_go_when_idle_and_comes_back(reading_model, monkeypatch):
    embedding.embed("before the rest")
    embedding.release_if_idle()
    assert embedding._load.cache_info().currsize == 1
    monkeypatch.setattr(embedding, "IDLE_SECONDS", -1)
    embedding.release_if_idle()
    assert embedding._load.cache_info().currsize == 0
    assert embedding.embed("after the rest").any()
