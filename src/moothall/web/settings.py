"""Django's settings. Reading them writes nothing: `storage.data.open_data` prepares the folder."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from moothall.engine.layouts import layouts
from moothall.web.environment import public_url, variable
from moothall.web.limits import read_limits
from moothall.web.notices.mail import mail_server
from moothall.web.storage import postgres
from moothall.web.storage.folder import DATABASE, SECRET_FILE, data_folder

DATA = data_folder()
SECRET_KEY = (DATA / SECRET_FILE).read_text().strip() if (DATA / SECRET_FILE).is_file() else ""

PUBLIC_URL = public_url()
# Where phones in the same room reach it. `serve --lan` sets this.
LAN_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    ALLOWED_HOSTS.append(_public.hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
    SECURE_SSL_HOST = _public.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
# These ask to force TLS on every subdomain, and in browsers' own lists. That is the domain owner's call.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_COOKIE_HTTPONLY = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{kind: ["'none'"] for kind in ("default-src", "base-uri", "frame-ancestors")},
        **{f"{kind}-src": ["'self'"] for kind in ("script", "style", "img", "font", "connect")},
        "form-action": ["'self'"],
    }
}
LIMITS = read_limits(variable("MOOTHALL_LIMITS"))

# With no mail server, and no service allowed, the server sends nothing anywhere.
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = mail_server(
    variable("MOOTHALL_MAIL")
)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = (
    variable("MOOTHALL_MAIL_FROM")
    or f"Moothall <moothall@{ALLOWED_HOSTS[-1] if PUBLIC_URL else 'localhost'}>"
)
NOTIFY = variable("MOOTHALL_NOTIFY").lower().replace(",", " ").split()
NTFY_URL = variable("MOOTHALL_NTFY_URL") or "https://ntfy.sh"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "servestatic",
    "moothall.web.accounts",
    "moothall.web.tables",
    "moothall.web.play",
    "moothall.web.layouts",
    "moothall.web.clocks",
    "moothall.web.notices",
    "moothall.web.forum",
    "moothall.web.talk",
    "moothall.web.history",
    "moothall.web.revisions",
]
# Each must run both ways: on the event loop for streams, and on a thread for the rest.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "moothall.web.asgi.static_files",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "moothall.web.tables.curtains.middleware",
    "moothall.web.problems.ProblemMiddleware",
]
ROOT_URLCONF = "moothall.web.urls"
CSRF_FAILURE_VIEW = "moothall.web.problems.stale_form"

_HERE = Path(__file__).parent
_SHIPPED = [layout.folder for layout in layouts().values()]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folder / "templates" for folder in (_HERE, *_SHIPPED)],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {"parts": "moothall.web.parts"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Files are served from where they are installed, so there is nothing to collect.
STATIC_URL = "/static/"
STATICFILES_DIRS = [folder / "static" for folder in (_HERE, *_SHIPPED)]
SERVESTATIC_USE_FINDERS = True

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA / DATABASE,
    "OPTIONS": {
        # The log grows while a backup is being made, and without a limit it would never shrink.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=8000000",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    },
}
DATABASES: dict[str, dict[str, Any]] = {
    "default": postgres.database(variable("DATABASE_URL")) if postgres.is_chosen() else _SQLITE
}
# The server has a fixed set of threads, and each keeps its connection.
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
SESSION_COOKIE_NAME = "moothall_session"
# A game by post lasts for months, and a guest has no password to come back with.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django would log the address of each refused request, and some addresses are secrets.
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
