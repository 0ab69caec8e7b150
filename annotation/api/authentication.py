from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from annotation.models import Token, User
from annotation.services.tokens import digest


class HashedTokenAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.filter(digest=digest(key), user__is_active=True).select_related("user").first()
        if token is None:
            raise AuthenticationFailed("The token is wrong, or was revoked.")
        return token.user, token
