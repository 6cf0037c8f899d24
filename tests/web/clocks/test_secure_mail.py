"""Mail over TLS, from MOOTHALL_MAIL to a server on loopback that has a certificate of the test's own."""

import runpy
import ssl
from contextlib import ExitStack
from smtplib import SMTPNotSupportedError

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from moothall.web import settings as source
from moothall.web.notices import services
from tests.web.clocks.services import mail_server

# What aiosmtpd calls the certificate for each.
SCHEMES = {"smtp+tls": "tls_context", "smtps": "ssl_context"}


@pytest.fixture
def authority(tmp_path, monkeypatch):
    (trusted := trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return trusted


@pytest.fixture
def serve(settings, monkeypatch):
    """Starts a mail server that keeps its `logins`, and tells Moothall of it."""

    def serve(scheme, certificate):
        logins, options = [], {}

        def log_in(smtp, session, envelope, mechanism, given):
            logins.append((*given, smtp.transport.get_extra_info("ssl_object") is not None))
            return AuthResult(success=True)

        if certificate:
            options[SCHEMES[scheme]] = context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(context)
        server = running.enter_context(mail_server(authenticator=log_in, auth_require_tls=False, **options))
        server.logins = logins
        monkeypatch.setenv("MOOTHALL_MAIL", f"{scheme}://hall:p%40ss@127.0.0.1:{server.port}")
        for name, value in runpy.run_path(source.__file__).items():
            if name.startswith("EMAIL_"):
                setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        return server

    with ExitStack() as running:
        yield serve


def send():
    services.send(services.MAIL, "ada@example.org", "It is your move", "Stark is waiting.")


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_password_and_the_notice_go_encrypted(serve, authority, scheme):
    server = serve(scheme, authority.issue_cert("127.0.0.1"))
    send()
    assert (server.logins, server.subjects()) == ([(b"hall", b"p@ss", True)], ["It is your move"])


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("fault", ["an unknown authority", "another name"])
def test_nothing_goes_to_a_server_with_a_bad_certificate(serve, authority, scheme, fault):
    signer, name = (authority, "mail.example.org") if fault == "another name" else (trustme.CA(), "127.0.0.1")
    server = serve(scheme, signer.issue_cert(name))
    with pytest.raises(ssl.SSLCertVerificationError):
        send()
    assert (server.logins, server.messages) == ([], [])


def test_nothing_goes_in_the_clear_to_a_server_that_offers_no_tls(serve):
    server = serve("smtp+tls", None)
    with pytest.raises(SMTPNotSupportedError):
        send()
    assert (server.logins, server.messages) == ([], [])
