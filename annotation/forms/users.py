from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from annotation.models import User


class FirstAdminForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "is_superuser"]
        labels = {"is_superuser": _("Admin")}
        help_texts = {"username": "", "is_superuser": _("Admins also set the threshold and manage users.")}


class RoleForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["is_superuser", "is_active"]
        labels = {**NewUserForm.Meta.labels, "is_active": _("May sign in")}
        help_texts = {**NewUserForm.Meta.help_texts, "is_active": _("Their corrections stay either way.")}
