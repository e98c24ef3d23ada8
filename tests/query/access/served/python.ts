export const django = {
  serve: "/usr/bin/python3 manage.py runserver --noreload 127.0.0.1:$PORT",
  files: {
    "requirements.txt": "django\ndjangorestframework\n",
    "manage.py": `
import os, sys
from django.core.management import execute_from_command_line
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")
execute_from_command_line(sys.argv)
`,
    "shop/__init__.py": "",
    "shop/settings.py": `
SECRET_KEY = "fixture"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "shop.urls"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "rest_framework"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware"]
SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
REST_FRAMEWORK = {
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
}
`,
    "shop/views.py": `
from functools import wraps
from django.contrib.auth.decorators import login_required, user_passes_test
from django.contrib.auth.mixins import LoginRequiredMixin, UserPassesTestMixin
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseForbidden
from django.utils.decorators import method_decorator
from django.views import View
from rest_framework import permissions, viewsets
from rest_framework.decorators import action, api_view, permission_classes
from rest_framework.response import Response
from rest_framework.views import APIView

def plain(request):
    return HttpResponse("ok")

def staff_only(view):
    @wraps(view)
    def inner(request, *args, **kwargs):
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request, *args, **kwargs)
    return inner

@login_required
def decorated(request):
    return HttpResponse("ok")

@staff_only
def staff(request):
    return HttpResponse("ok")

def delegates(request):
    return staff(request)

@user_passes_test(lambda user: user.is_anonymous)
def guests(request):
    return HttpResponse("ok")

def in_group(name):
    return user_passes_test(lambda user: user.is_authenticated and user.groups.filter(name=name).exists())

@in_group("cooks")
def grouped(request):
    return HttpResponse("ok")

def inline(request):
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    return HttpResponse("ok")

class Page(View):
    def get(self, request):
        return HttpResponse("ok")

class Mixed(LoginRequiredMixin, Page):
    pass

class Tested(UserPassesTestMixin, Page):
    def test_func(self):
        return self.request.user.is_superuser

@method_decorator(login_required, name="dispatch")
class Decorated(Page):
    pass

class Dispatching(Page):
    def dispatch(self, request, *args, **kwargs):
        if request.user.is_anonymous:
            raise PermissionDenied
        return super().dispatch(request, *args, **kwargs)

class Api(APIView):
    def get(self, request):
        return Response({})

class Anyone(Api):
    permission_classes = [permissions.AllowAny]

class Empty(Api):
    permission_classes = ()

class OwnerOnly(permissions.BasePermission):
    def has_object_permission(self, request, view, obj):
        return obj.owner == request.user

class ReadOrStaff(permissions.BasePermission):
    def has_permission(self, request, view):
        return request.method in permissions.SAFE_METHODS or request.user.is_staff

class Listing(Api):
    permission_classes = [OwnerOnly]

class Reads(Api):
    permission_classes = [ReadOrStaff]

class Writes(APIView):
    permission_classes = [ReadOrStaff]
    def post(self, request):
        return Response({})

class Either(Api):
    permission_classes = [permissions.IsAdminUser | ReadOrStaff]

class Both(Api):
    permission_classes = [(ReadOrStaff & permissions.IsAuthenticated) | (OwnerOnly & permissions.IsAdminUser)]

class Pots(viewsets.ViewSet):
    def get_permissions(self):
        if self.action == "open":
            return [permissions.AllowAny()]
        return super().get_permissions()
    @action(detail=False)
    def open(self, request):
        return Response({})
    @action(detail=False)
    def shut(self, request):
        return Response({})

@api_view(["GET"])
@permission_classes([permissions.IsAuthenticatedOrReadOnly])
def readable(request):
    return Response({})
`,
    "shop/urls.py": `
from django.contrib.auth.decorators import login_required
from django.urls import path
from rest_framework.routers import SimpleRouter
from . import views
router = SimpleRouter()
router.register("pots", views.Pots, basename="pots")
urlpatterns = [
    path("open", views.plain),
    path("shut-wrapped", login_required(views.plain)),
    path("shut-decorated", views.decorated),
    path("shut-staff", views.staff),
    path("shut-delegated", views.delegates),
    path("open-guests", views.guests),
    path("shut-inline", views.inline),
    path("shut-group", views.grouped),
    path("shut-both", views.Both.as_view()),
    path("open-class", views.Page.as_view()),
    path("shut-mixin", views.Mixed.as_view()),
    path("shut-tested", views.Tested.as_view()),
    path("shut-method", views.Decorated.as_view()),
    path("shut-dispatch", views.Dispatching.as_view()),
    path("shut-default", views.Api.as_view()),
    path("open-any", views.Anyone.as_view()),
    path("open-empty", views.Empty.as_view()),
    path("open-object", views.Listing.as_view()),
    path("open-read", views.Reads.as_view()),
    path("shut-write", views.Writes.as_view()),
    path("open-either", views.Either.as_view()),
    path("open-readable", views.readable),
] + router.urls
`,
  },
};

export const fastapi = {
  serve: "/usr/bin/python3 -m uvicorn --host 127.0.0.1 --port $PORT main:app",
  files: {
    "requirements.txt": "fastapi\n",
    "main.py": `
from typing import Optional
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Request, Security, status
from fastapi.responses import JSONResponse
from fastapi.security import APIKeyHeader, OAuth2PasswordBearer

app = FastAPI()
strict = OAuth2PasswordBearer(tokenUrl="token")
lenient = OAuth2PasswordBearer(tokenUrl="token", auto_error=False)
USERS = {}

def get_session():
    yield {}

def maybe_user(token: Optional[str] = Depends(lenient), session=Depends(get_session)):
    return USERS.get(token) if token else None

def user(found=Depends(maybe_user)):
    if found is None:
        raise HTTPException(status_code=status.HTTP_401_UNAUTHORIZED)
    return found

def key(x_api_key: Optional[str] = Header(None)):
    if x_api_key not in USERS:
        raise HTTPException(403)

class Role:
    def __init__(self, name):
        self.name = name
    def __call__(self, request: Request):
        if "authorization" not in request.headers:
            raise HTTPException(401)

class Members(APIRouter):
    def __init__(self, prefix):
        super().__init__(prefix=prefix, dependencies=[Depends(user)])

class Repository:
    def __init__(self, owner=Depends(user)):
        self.owner = owner

@app.middleware("http")
async def internal(request: Request, call_next):
    if request.url.path.startswith("/shut-internal") and not request.cookies.get("session"):
        return JSONResponse({}, status_code=401)
    return await call_next(request)

@app.get("/open")
def plain(session=Depends(get_session)): return {}

@app.get("/shut-internal")
def inner(): return {}

@app.get("/shut-scheme")
def scheme(token: str = Depends(strict)): return {}

@app.get("/open-optional")
def optional(found=Depends(maybe_user)): return {}

@app.get("/shut-user")
def own(found=Depends(user)): return {}

@app.get("/shut-key", dependencies=[Depends(key)])
def keyed(): return {}

@app.get("/shut-security")
def secured(given=Security(APIKeyHeader(name="x-key"))): return {}

@app.get("/shut-role", dependencies=[Depends(Role("cook"))])
def role(): return {}

@app.get("/shut-class")
def stored(repository: Repository = Depends()): return {}

@app.get("/shut-inline")
def inline(found=Depends(maybe_user)):
    if not found:
        raise HTTPException(401)
    return {}

members, staff = Members("/members"), APIRouter()

@members.get("/shut")
def member(): return {}

@staff.get("/shut")
def worker(): return {}

app.include_router(members)
app.include_router(staff, prefix="/staff", dependencies=[Depends(user)])
`,
  },
};

export const flask = {
  serve: "/usr/bin/python3 -m flask --app app run --host 127.0.0.1 --port $PORT",
  files: {
    "requirements.txt": "flask\nflask-login\n",
    "app.py": `
import functools
from flask import Blueprint, Flask, abort, g, redirect, request, session, url_for
from flask.views import MethodView
from flask_login import LoginManager, current_user, login_required

app = Flask(__name__)
app.secret_key = "fixture"
manager = LoginManager(app)
manager.user_loader(lambda key: None)

@app.before_request
def load_member():
    g.member = session.get("user_id")

def members_only(view):
    @functools.wraps(view)
    def wrapped(**kwargs):
        if g.member is None:
            return redirect("/login")
        return view(**kwargs)
    return wrapped

@app.route("/open")
def plain(): return "ok"

@app.route("/shut-library")
@login_required
def library(): return "ok"

@login_required
@app.route("/open-wrong-order")
def misplaced(): return "ok"

@app.route("/shut-own")
@members_only
def own(): return "ok"

@app.route("/shut-inline")
def inline():
    if not current_user.is_authenticated:
        return {"error": "sign in"}, 401
    return "ok"

class Pots(MethodView):
    decorators = [login_required]
    def get(self): return "ok"

app.add_url_rule("/shut-class", view_func=Pots.as_view("pots"))
admin = Blueprint("admin", __name__, url_prefix="/admin")

@admin.before_request
def check():
    if request.endpoint == "admin.ping":
        return
    if "user_id" not in session:
        abort(403)

@admin.route("/shut")
def panel(): return "ok"

@admin.route("/open")
def ping(): return "ok"

app.register_blueprint(admin)
`,
  },
};
