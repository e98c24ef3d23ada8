"""Prints what the real framework serves for the fixture in the working folder: served.py FRAMEWORK."""
import json
import logging
import os
import sys

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
sys.path.insert(0, os.getcwd())


def django_routes():
    os.environ["DJANGO_SETTINGS_MODULE"] = "library.settings"
    import django

    django.setup()
    logging.disable()
    from django.contrib.admindocs.views import simplify_regex
    from django.contrib.auth.models import User
    from django.test import RequestFactory
    from django.urls import get_resolver

    def accepts(pattern, method):
        request = RequestFactory().generic(method, "/")
        request.user = User()
        request._dont_enforce_csrf_checks = True
        try:
            arguments = dict.fromkeys(pattern.pattern.regex.groupindex, "1")
            return pattern.callback(request, **arguments).status_code != 405
        except Exception:  # The handler was reached, and lacks its database or its template.
            return True

    def walk(patterns, prefix):
        for pattern in patterns:
            spelt = prefix + str(pattern.pattern).lstrip("^")
            if hasattr(pattern, "url_patterns"):
                yield from walk(pattern.url_patterns, spelt)
            elif "format" not in pattern.pattern.regex.groupindex:
                yield from ((method, simplify_regex(spelt)) for method in METHODS if accepts(pattern, method))

    return walk(get_resolver().url_patterns, "")


def django_models():
    from django.apps import apps

    for model in apps.get_app_config("catalog").get_models():
        fields = [*model._meta.fields, *model._meta.many_to_many]
        yield [model.__name__, model._meta.db_table, sorted(field.name for field in fields)]


def flask_routes():
    from blog import create_app

    rules = [rule for rule in create_app().url_map.iter_rules() if rule.endpoint != "static"]
    return [(method, rule.rule) for rule in rules for method in METHODS if method in rule.methods]


def asgi_routes(routes, prefix=""):
    for route in routes:
        if not hasattr(route, "endpoint"):
            yield from asgi_routes(route.routes, prefix + route.path)
        elif not hasattr(route, "methods"):
            yield "WS", prefix + route.path
        elif not route.endpoint.__module__.startswith("fastapi."):
            methods = route.methods or [method for method in METHODS if hasattr(route.endpoint, method.lower())]
            yield from ((method, prefix + route.path) for method in METHODS if method in methods)


def fastapi_routes():
    from shop.main import create_app

    return asgi_routes(create_app().routes)


def starlette_routes():
    from site_app import create_app

    return asgi_routes(create_app().routes)


framework = sys.argv[1]
routes = [f"{method} {url}" for method, url in globals()[f"{framework}_routes"]()]
print(json.dumps({"routes": routes, "models": list(django_models()) if framework == "django" else []}))
