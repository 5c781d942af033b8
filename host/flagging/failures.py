"""Why a language model failed, in our own words: a server's message may quote the key."""


def cause_of(error: Exception) -> str:
    from audio.http_limits import Overlong  # slow to import, and only a language model needs it

    if (status := getattr(error, "status_code", None)) in (404, 410):
        return "the server has no such model, or has retired it"
    if status:
        return f"the server answered with status {status}"
    if isinstance(error, TimeoutError) or isinstance(error.__cause__, Overlong):
        return "its reply did not end"
    if isinstance(error, ValueError | LookupError | TypeError | AttributeError):
        return "its reply held no verdict"
    return "the server could not be reached"
