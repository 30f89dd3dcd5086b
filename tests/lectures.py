"""What the tests of the lecture player share."""


def settle(page):
    """Wait until the page has opened, and shows its whole picture."""
    page.wait_for_function("() => window.probe && !probe.calm.fast")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def reload(page):
    page.reload()
    settle(page)


def said(page):
    return page.locator("#arithmetic p").all_text_contents()


def fragment(page):
    return page.evaluate("location.hash")
