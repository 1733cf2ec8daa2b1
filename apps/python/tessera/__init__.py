"""A fast CPU rasterizer that gives the same bits on every machine, with no GPU, driver or display.

    renderer = tessera.Renderer("model.glb")
    picture = renderer.render(size=(640, 480), roughness=0.3)   # .rgba, .linear, .hash
    buffers = renderer.geometry(size=(640, 480))                # .depth, .normals, .objects

`tessera.SETTINGS` lists the keywords that these calls take.
"""

from . import _core, brdf
from ._camera import Camera
from ._errors import DataError, Error, FileError, LimitError, SettingError, TesseraWarning
from ._explanation import Candidate, Explanation, Stage
from ._geometry import Geometry, ObjectNames
from ._images import Environment, Texture
from ._material import Material
from ._picture import Picture
from ._renderer import Renderer
from ._scene import Scene
from ._settings import SETTINGS, Setting, light

__version__ = _core.VERSION
#: Versions with the same pixel revision draw the same bits from the same scene and settings.
PIXEL_REVISION = _core.PIXEL_REVISION

__all__ = [
    "PIXEL_REVISION",
    "SETTINGS",
    "Camera",
    "Candidate",
    "DataError",
    "Environment",
    "Error",
    "Explanation",
    "FileError",
    "Geometry",
    "LimitError",
    "Material",
    "ObjectNames",
    "Picture",
    "Renderer",
    "Scene",
    "Setting",
    "SettingError",
    "Stage",
    "TesseraWarning",
    "Texture",
    "brdf",
    "light",
]

# Tracebacks and pickles then give the public names.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
