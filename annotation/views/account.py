"""Signing in, the first admin, and one's own password and API tokens."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.forms.users import FirstAdminForm
from annotation.services.first_admin import admin_exists, may_set_up
from annotation.services.tokens import issue_token
from annotation.views.access import user_of


class SignIn(LoginView):
    template_name = "account/sign_in.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "label_suffix": ""}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "admin_exists": admin_exists()}


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the token is for"), max_length=100)


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not may_set_up(token):
        return render(request, "account/setup.html", status=404)
    form = FirstAdminForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        form.instance.is_superuser = True
        login(request, form.save())
        return redirect("library")
    return render(request, "account/setup.html", {"form": form})


def account(request: HttpRequest) -> HttpResponse:
    user, action = user_of(request), request.POST.get("action")
    password = PasswordChangeForm(user, request.POST if action == "password" else None, label_suffix="")
    password.fields["old_password"].widget.attrs["autofocus"] = False
    token = TokenForm(request.POST if action == "token" else None, label_suffix="")
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, _("Your password is changed."))
        return redirect("account")
    key = ""
    if token.is_valid():
        key, token = issue_token(user, token.cleaned_data["name"]), TokenForm(label_suffix="")
    context = {"password": password, "token": token, "key": key, "tokens": user.tokens.order_by("pk")}
    return render(request, "account/index.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    user_of(request).tokens.filter(pk=pk).delete()
    return redirect("account")
