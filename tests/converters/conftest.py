"""Builders of small files. Whatever science they hold is made up."""

import io
import zipfile

import pytest


@pytest.fixture
def zipped():
    def build(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return build


@pytest.fixture
def saved():
    """The bytes of a Word, PowerPoint or Excel object."""

    def save(office_file):
        buffer = io.BytesIO()
        office_file.save(buffer)
        return buffer.getvalue()

    return save


@pytest.fixture
def png():
    from PIL import Image

    def build(colour="red"):
        buffer = io.BytesIO()
        Image.new("RGB", (4, 4), colour).save(buffer, "png")
        return buffer.getvalue()

    return build
