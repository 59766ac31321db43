"""Messages go only to servers that these tests start on loopback."""

import email
import email.policy
import json
import logging
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import StreamRequestHandler, TCPServer

import pytest
from tests.replay_feed import SENSITIVE_AT_EACH_SITE, SPEC, feed, write_feed
from typer.testing import CliRunner

import evalreport
from evalreport.cli.subcommands import app
from evalreport.documents.index.nights import Refusal, Run
from evalreport.documents.reasons import Reason
from evalreport.job.notify import sending, telling
from evalreport.job.notify.news import Known, news_of

SECRET = "hunter2token"
WELL, FAILING, RECOVERED, STALE = "2026-01-08", "2026-01-15", "2026-01-22", "2026-02-20"


class Web(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.working:
            self.server.received.append(message)
        self.send_response(200 if self.server.working else 500)
        self.end_headers()

    def log_message(self, *_):
        pass


class Mail(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                content = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.received.append(email.message_from_bytes(content, policy=email.policy.default))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


@contextmanager
def serving(kind, handler):
    with kind(("127.0.0.1", 0), handler) as server:
        server.received, server.working, server.place = [], True, f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def web(monkeypatch):
    with serving(HTTPServer, Web) as server:
        monkeypatch.setenv("ALERT_URL", f"json://user:{SECRET}@{server.place}/{SECRET}")
        yield server


@pytest.fixture
def sent(monkeypatch):
    """In place of the sender, which takes a second to start. An address with `down` in it fails."""
    messages = []

    def send(address, news):
        return "is down." if "down" in address else messages.append((address, news))

    monkeypatch.setattr(telling, "send", send)
    monkeypatch.setenv("ALERT_URL", "mock://up")
    return messages


def watch(folder, addresses='"${ALERT_URL}"', spec=SPEC):
    more = f"{SENSITIVE_AT_EACH_SITE}notify: [{addresses}]\n"
    return write_feed(folder, more, feed(25, blind={"South": range(8, 15)}), spec)


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def night(spec, day, *more):
    return command("render", spec, "--as-of", day, *more)


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).decode(errors="replace")


def test_a_web_server_and_a_mail_server_each_get_the_reasons(tmp_path, web):
    with serving(TCPServer, Mail) as mail:
        address = f"mailto://{mail.place}?smtp=127.0.0.1&mode=insecure&from=night@example.org&to=owner@example.org"
        done = night(watch(tmp_path, f'"${{ALERT_URL}}", "{address}"'), FAILING, "--format", "json,html")
    assert done.exit_code == 3
    assert web.received[0]["type"] == "failure"
    assert web.received[0]["title"] == mail.received[0]["Subject"] == "Watch: failed"
    assert web.received[0]["message"].splitlines() == [
        "15 January 2026: the night failed.",
        "- Sensitivity at least 50% is not met: 0.0% (0.0 to 7.1) in site: South.",
        "Report: 2026-01-15/watch-validation.html",
    ]
    assert "South" in mail.received[0].get_body().get_content()
    written = everything_in(tmp_path / "out") + done.output
    assert [word for word in (SECRET, "127.0.0.1", "owner@", "ALERT_URL") if word in written] == []


def test_a_server_that_fails_is_tried_again_and_nothing_logs_its_address(tmp_path, web, caplog, capfd):
    spec, web.working = watch(tmp_path), False
    with caplog.at_level(1):
        assert evalreport.render(spec, as_of=FAILING).verdict == "not_met"
    (warning,) = (record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING)
    assert "notify: Address 1 could not be reached, or refused the message" in warning
    said = caplog.text + "".join(capfd.readouterr()) + everything_in(tmp_path / "out")
    assert SECRET not in said
    assert web.place not in said
    web.working = True
    evalreport.render(spec, as_of="2026-01-16")
    assert [message["message"][:15] for message in web.received] == ["15 January 2026"]


def test_a_server_that_never_answers_and_an_unknown_service(monkeypatch):
    news, _ = news_of(Refusal(name="watch", as_of=date(2026, 1, 1), note="No rows."), Known(), "")
    assert sending.send(f"nosuchservice://{SECRET}", news).startswith("is not one that Apprise understands")
    monkeypatch.setattr(sending, "PATIENCE", 0.2)
    with TCPServer(("127.0.0.1", 0), Web) as silent:
        assert sending.send(f"json://127.0.0.1:{silent.server_address[1]}", news) == "gave no answer in 0.2 seconds."


@pytest.mark.parametrize("archive", ["true", "false"])
def test_only_a_change_is_told(tmp_path, sent, archive):
    spec = watch(tmp_path, spec=SPEC.replace("archive: true", f"archive: {archive}"))
    days = [WELL, WELL, FAILING, FAILING, "2026-01-16", RECOVERED, "2026-01-23", STALE, "2026-02-21"]
    assert [night(spec, day).exit_code for day in days] == [0, 0, 3, 3, 3, 0, 0, 2, 2]
    assert [news.title for _, news in sent] == ["Watch: failed", "Watch: recovered", "Watch: refused"]
    assert "from 15 January 2026" in sent[1][1].body
    assert "The feed is stale: its newest row is 26 days old" in sent[2][1].body


def test_an_unsent_message_turns_only_0_into_1_and_goes_once_to_each_address(tmp_path, sent, monkeypatch):
    monkeypatch.setenv("SECOND", "mock://down")
    spec = watch(tmp_path, '"${ALERT_URL}", "${SECOND}"')
    assert [night(spec, day).exit_code for day in (WELL, FAILING, RECOVERED)] == [0, 3, 1]
    with pytest.raises(evalreport.EnvironmentFailure, match=r"Address 2 is down.*tried again"):
        evalreport.render(spec, as_of="2026-01-23")
    assert (tmp_path / "out/2026-01-23/watch.json").exists()
    monkeypatch.setenv("SECOND", "mock://mended")
    assert [night(spec, day).exit_code for day in ("2026-01-24", "2026-01-25")] == [0, 0]
    assert [address for address, _ in sent] == ["mock://up", "mock://up", "mock://mended"]
    assert sent[-1][1].title == "Watch: recovered"
    assert "15 January 2026: the night failed" in sent[-1][1].body


def test_making_up_an_old_night_is_no_news_and_a_mistyped_year_silences_nothing(tmp_path, sent):
    spec = watch(tmp_path)
    for day in (RECOVERED, FAILING, "2026-01-23"):
        night(spec, day)
    assert sent == []
    for day in ("2626-01-24", FAILING):
        night(spec, day)
    assert [news.state for _, news in sent] == ["refused", "failed"]


def test_only_the_rendering_of_one_night_sends(tmp_path, sent):
    spec = watch(tmp_path)
    assert night(spec, f"2026-01-13..{FAILING}").exit_code == 3
    assert night(spec, f"2026-02-19..{STALE}").exit_code == 2
    assert [command("check", spec, "--as-of", day).exit_code for day in (FAILING, STALE)] == [0, 2]
    assert evalreport.evaluate(spec, as_of=FAILING).verdict == "not_met"
    assert not evalreport.verify_report(tmp_path / f"out/{FAILING}/watch.json", tmp_path / "feed.csv").differs
    assert sent == []
    night(spec, FAILING)
    assert len(sent) == 1


def test_the_results_are_the_same_whoever_is_told(tmp_path):
    told = evalreport.evaluate(watch(tmp_path, f'"mock://{SECRET}"'), as_of=WELL)
    assert told == evalreport.evaluate(watch(tmp_path, ""), as_of=WELL)
    assert told.spec.notify == ()


@pytest.mark.parametrize(
    "line",
    [
        f"notify: {SECRET}",
        f"notify: [json://a:{SECRET}@host?to=b,{SECRET}]",
        f"notify: {{json://a:{SECRET}@host}}",
        f"notify: {{url: 'json://{SECRET}'}}",
        f"notify: [['json://{SECRET}']]",
        f"notify: ['json://{SECRET}",
        f"notify: [json://{SECRET}/${{TOKEN}}]",
        f"notify: 'json://{SECRET}/${{NOT_SET}}'",
        "notify: ${NO_SERVICE}",
        f"notify:json://{SECRET}",
        f"notify:\n  -json://{SECRET}",
        f"notfy: json://{SECRET}",
        f"study: {{notify: 'json://{SECRET}'}}",
    ],
)
def test_a_mistake_in_an_address_is_found_on_a_quiet_night_and_not_shown(tmp_path, monkeypatch, line):
    monkeypatch.setenv("NO_SERVICE", SECRET)
    done = night(write_feed(tmp_path, line), WELL)
    assert (done.exit_code, SECRET in done.output) == (2, False), done.output


def test_a_quiet_night_imports_no_apprise(tmp_path):
    code = (
        f"import sys, evalreport; evalreport.render(sys.argv[1], as_of='{WELL}'); assert 'apprise' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, watch(tmp_path)], env=os.environ | {"ALERT_URL": "mock://"}, check=True)


def told(*nights):
    """Each night is a verdict or `refused`, then what failed. `a+b` is a, with b following from it."""
    known, titles = Known(), []
    for number, (status, *failures) in enumerate(map(str.split, nights)):
        facts = {"name": "m", "title": "m", "as_of": date(2026, 1, 1) + timedelta(number)}
        reasons = [Reason(about=(each[0],), covers=tuple(each[2:]), verdict="not_met", text=each) for each in failures]
        if status == "refused":
            tonight = Refusal(note="No rows.", **facts)
        else:
            tonight = Run(verdict=status, reasons=reasons, analysed=1, figures={}, files=(), **facts)
        news, known = news_of(tonight, known, "")
        titles.append(news and news.title.removeprefix("m: "))
    return titles


def test_a_second_fault_is_news_but_one_that_comes_and_goes_or_follows_is_not():
    nights = ["not_met a", "not_met a+b", "not_met b", "not_met a c", "not_met a", "not_met a c", "met", "not_met a"]
    assert told(*nights) == ["failed", None, None, "failed", None, None, "recovered", "failed"]


def test_too_little_evidence_is_no_news_and_no_plain_recovery():
    nights = ["met", "inconclusive", "not_met a", "refused", "not_met a", "inconclusive", "met"]
    assert told(*nights) == [None, None, "failed", "refused", "failed", "recovered, but inconclusive", None]


def test_a_night_with_a_file_in_its_way_is_told_of(tmp_path, sent):
    spec, theirs = watch(tmp_path), tmp_path / "out" / WELL / "watch.json"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    assert night(spec, WELL).exit_code == 2
    assert ([news.title for _, news in sent], theirs.read_text()) == (["Watch: refused"], "mine")


def test_an_untitled_spec_has_one_name_whether_it_fails_or_is_refused(tmp_path, sent):
    spec = watch(tmp_path, spec=SPEC.replace("title: Watch\n", ""))
    for day in FAILING, STALE:
        night(spec, day, "--format", "json")
    assert [news.title for _, news in sent] == ["watch: failed", "watch: refused"]
