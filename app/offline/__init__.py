"""Saved pages, made with no browser, server or port: the page's own modules run in an embedded JavaScript engine."""

from .guest import settings_kept

with settings_kept():
    from .pages import scene_page

__all__ = ["scene_page"]
