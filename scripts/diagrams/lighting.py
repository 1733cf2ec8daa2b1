"""The diagrams of the chapters on light: from normals to the display."""

import math
from itertools import pairwise

from canvas import Canvas, Graph, box, crossing, dot, heading, mix, unit


def ground(canvas: Canvas, y: float) -> None:
    canvas.fill(box(y * 1j, complex(400, canvas.height - y)), "grey", 0.15)
    canvas.line([y * 1j, 400 + y * 1j], "ink", 2)


def mirrored(direction: complex, normal: complex) -> complex:
    return 2 * dot(direction, normal) * normal - direction


def first_hit(start: complex, way: complex, profile: list[complex]) -> tuple[complex, complex] | None:
    """Where a ray meets a profile that runs from left to right, and the normal there."""
    hits = [(crossing(start, start + way, a, b), a, b) for a, b in pairwise(profile)]
    ahead = [(p, unit(b - a) * -1j) for p, a, b in hits if a.real <= p.real <= b.real and dot(p - start, way) > 0.01]
    ahead.sort(key=lambda hit: abs(hit[0] - start))
    return ahead[0] if ahead else None


def normal_matrix() -> Canvas:
    canvas = Canvas(220, "Stretching a normal with its shape turns it the wrong way")
    for centre, stretch in [(70 + 135j, 1), (255 + 135j, 2)]:
        canvas.outline([centre + complex(stretch * p.real, p.imag) for p in (52 * heading(5 * i) for i in range(72))])
        n = heading(45)
        at = centre + 52 * complex(stretch * n.real, n.imag)
        normal = unit(complex(n.real / stretch, n.imag))
        canvas.line([at - 42j * normal, at + 42j * normal], "grey")
        canvas.arrow(at, at + 58 * normal, "blue")
        canvas.text(centre + 68j, "a ball" if stretch == 1 else "twice as wide", "grey")
        if stretch == 2:
            canvas.arrow(at, at + 58 * unit(complex(n.real * stretch, n.imag)), "orange")
            canvas.text(at + 58 * normal - 10 - 8j, "the true normal", "blue", "end")
            canvas.text(396 + 100j, "wrong", "orange", "end")
    return canvas


def short_normals() -> Canvas:
    canvas = Canvas(260, "A blend of two unit vectors ends on the chord between them, inside the circle")
    centre, radius = 200 + 235j, 195
    a, b = centre + radius * heading(-30), centre + radius * heading(30)
    canvas.arc(centre, radius, -52, 52)
    canvas.line([a, b], "orange", dashed=True)
    for t in (0.25, 0.75):
        canvas.arrow(centre, mix(a, b, t), "grey", width=1)
    canvas.arrow(centre, a, "blue")
    canvas.arrow(centre, b, "blue")
    canvas.arrow(centre, mix(a, b, 0.5), "orange", width=3)
    canvas.arc(centre, 45, -30, 30, "ink")
    canvas.text(centre + 42 - 28j, "60°")
    canvas.text(mix(centre, a, 0.6) - 14, "length 1", "blue", "end")
    canvas.text(mix(centre, b, 0.6) + 14, "length 1", "blue", "start")
    canvas.text(200 + 20j, f"halfway: length {abs(mix(a, b, 0.5) - centre) / radius:.3f}", "orange")
    return canvas


def cosine_law() -> Canvas:
    canvas = Canvas(230, "A slanting beam spreads over more of the surface")
    ground(canvas, 180)
    for at, degrees, label in [(60 + 180j, 0, "width 1"), (215 + 180j, 60, "width 1 / cos 60° = 2")]:
        to_light = heading(degrees)
        half = 28 / math.cos(math.radians(degrees))
        tops = [at + 150 * to_light + side * 28j * to_light for side in (-1, 1)]
        canvas.fill([at - half, *tops, at + half], "gold")
        canvas.line([at - half, at + half], "gold", 5)
        canvas.text(at + 24j, label)
        canvas.arrow(at, at + 90 * to_light, "gold", "L" if degrees else "N = L")
        if degrees:
            canvas.arrow(at, at - 90j, "blue", "N")
            canvas.arc(at, 36, 0, degrees, "ink")
            canvas.text(at + 52 * heading(27), "60°")
    return canvas


def srgb_curve() -> Canvas:
    def decode(byte: float) -> float:
        c = byte / 255
        return c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4)

    canvas = Canvas(270, "The light that each sRGB byte stands for")
    graph = Graph(canvas, 255 + 1j, "byte in the picture", "light from the screen")
    graph.ticks([0, 128, 188, 255], [0, 0.22, 0.5, 1])
    canvas.line([graph.at(0, 0), graph.at(255, 1)], "faint")
    for byte in (128, 188):
        canvas.line([graph.at(byte, 0), graph.at(byte, decode(byte)), graph.at(0, decode(byte))], "orange", 1, True)
    graph.curve(decode, "blue")
    return canvas


def half_vector() -> Canvas:
    canvas = Canvas(250, "The mirror direction, and the half vector")
    at, light, eye = 200 + 215j, -40, 76
    ground(canvas, at.imag)
    half = (light + eye) / 2
    for degrees, color, name in [(0, "ink", "N"), (light, "gold", "L"), (eye, "blue", "V")]:
        canvas.arrow(at, at + 170 * heading(degrees), color, name)
    canvas.arrow(at, at + 170 * mirrored(heading(light), -1j), "green", "M")
    canvas.arrow(at, at + 170 * unit(heading(light) + heading(eye)), "orange", "H")
    canvas.arc(at, 115, 0, half, "orange")
    canvas.arc(at, 115, -light, eye, "green")
    canvas.text(at + 134 * heading(half / 2), f"{half:g}°", "orange")
    canvas.text(at + 138 * heading((eye - light) / 2), f"{eye + light:g}°", "green")
    return canvas


def lost_highlight() -> Canvas:
    def light(x: float) -> float:
        return 0.3 * math.cos((x - 2.5) / 2) + 0.7 * math.pow(math.cos((x - 2.5) / 3), 200)

    canvas = Canvas(250, "A highlight between two vertices is lost to Gouraud shading")
    graph = Graph(canvas, 5 + 1j, "six vertices along a surface", "light")
    graph.curve(light, "blue")
    canvas.line([graph.at(x, light(x)) for x in range(6)], "orange", 2.5)
    for x in range(6):
        canvas.line([graph.at(x, 0), graph.at(x, light(x))], "grey", 1, dashed=True)
        canvas.dot(graph.at(x, light(x)), "orange", 4.5)
    canvas.text(graph.at(2.8, 0.9), "in every pixel", "blue", "start")
    canvas.text(graph.at(3.3, 0.42), "at the vertices", "orange", "start")
    return canvas


def brick_height(x: float) -> float:
    """From 0 in the mortar to 1 on a brick."""
    t = min(max((abs((x - 100) % 200 - 100) - 22) / 36, 0), 1)
    return t * t * (3 - 2 * t)


def borrowed_normals() -> Canvas:
    canvas = Canvas(280, "A flat surface borrows the normals of a carved one")
    profile = [complex(x, 105 - 26 * brick_height(x)) for x in range(0, 401, 2)]
    canvas.fill([*profile, 400 + 120j, 120j], "grey", 0.15)
    canvas.line(profile, "ink", 2)
    ground(canvas, 225)
    for x in range(20, 400, 20):
        normal = unit(complex(1, 26 * (brick_height(x - 0.5) - brick_height(x + 0.5)))) * -1j
        for start in (profile[x // 2], x + 225j):
            canvas.arrow(start, start + 24 * normal, "blue", width=1.5)
    canvas.text(200 + 22j, "carved bricks: many triangles", "grey")
    canvas.text(200 + 172j, "a flat wall with their normals", "grey")
    return canvas


def tangent_frame() -> Canvas:
    canvas = Canvas(250, "A texel's three numbers count along the tangent, the bitangent and the normal")
    at, t, b, n = 130 + 185j, 165 + 14j, 82 - 62j, -150j
    canvas.fill([at + u * t + v * b for u, v in [(-0.4, -0.5), (1, -0.5), (1, 1.2), (-0.4, 1.2)]], "grey", 0.15)
    for axis, color, name in [(t, "orange", "T"), (b, "green", "B"), (n, "blue", "N")]:
        canvas.arrow(at, at + axis, color, name, 1.5)
    steps = [at, at + 0.48 * t, at + 0.48 * t + 0.36 * b, at + 0.48 * t + 0.36 * b + 0.8 * n]
    for (start, end), color in zip(pairwise(steps), ["orange", "green", "blue"], strict=True):
        canvas.line([start, end], color, 4)
    canvas.text(mix(steps[0], steps[1], 0.5) + 15j, "x", "orange")
    canvas.text(mix(steps[1], steps[2], 0.5) + 19 + 1j, "y", "green")
    canvas.text(mix(steps[2], steps[3], 0.6) + 13, "z", "blue")
    canvas.arrow(at, steps[3], "ink", width=3)
    canvas.text(steps[3] + 8 - 14j, "x T + y B + z N", anchor="start")
    return canvas


def parallax() -> Canvas:
    canvas = Canvas(210, "The view ray meets the relief beyond the point where it meets the triangle")
    profile = [complex(x, 165 - 60 * brick_height(x)) for x in range(0, 401, 2)]
    canvas.fill([*profile, 400 + 210j, 210j], "grey", 0.15)
    canvas.line(profile, "ink", 2)
    canvas.line([105j, 400 + 105j], "blue", 1.5, dashed=True)
    entry, to_eye = 172 + 105j, heading(-58)
    hit = first_hit(entry, -to_eye, profile)
    assert hit
    canvas.line([entry, hit[0], complex(hit[0].real, 105)], "grey")
    canvas.arrow(entry, entry + 130 * to_eye, "ink", "V")
    canvas.line([entry, complex(hit[0].real, 105)], "orange", 4)
    canvas.dot(entry, "blue", 4.5)
    canvas.dot(hit[0], "orange", 4.5)
    canvas.text(206 + 88j, "shift", "orange")
    canvas.text(392 + 88j, "the triangle", "blue", "end")
    canvas.text(hit[0] + 42j, "what should show", "orange")
    return canvas


def facets(slopes: list[float], y: float) -> list[complex]:
    """A profile across the canvas, whose pieces have normals this many degrees from straight up."""
    profile = [y * 1j]
    for degrees in slopes:
        profile.append(profile[-1] + 400 / len(slopes) * complex(1, math.tan(math.radians(degrees))))
    return profile


def microfacets() -> Canvas:
    canvas = Canvas(250, "Only the microfacets that face H mirror the light into the eye")
    slopes: list[float] = [-20, 5, 15, -30, 32, -8, 15, -24, -5, 15, -18, 26]
    profile = facets(slopes, 195)
    canvas.fill([*profile, 400 + 250j, 250j], "grey", 0.15)
    canvas.line(profile, "ink", 2)
    to_light, to_eye = heading(-20), heading(50)
    for (a, b), degrees in zip(pairwise(profile), slopes, strict=True):
        middle, normal = mix(a, b, 0.5), heading(degrees)
        if abs(normal - unit(to_light + to_eye)) > 1e-6:
            canvas.arrow(middle, middle + 24 * normal, "grey", width=1)
            continue
        canvas.line([a, b], "orange", 5)
        canvas.arrow(middle, middle + 105 * to_light, "gold", "L", 1.5)
        canvas.arrow(middle, middle + 85 * to_eye, "blue", "V", 1.5)
        canvas.arrow(middle, middle + 60 * normal, "orange", "H")
    canvas.text(200 + 28j, "A rough surface, much enlarged", "grey")
    return canvas


def masking() -> Canvas:
    canvas = Canvas(210, "At a grazing angle, microfacets hide each other")
    profile = facets([-35, 40, -25, 15, -42, 38, 20, -36, 30, -15], 135)
    canvas.fill([*profile, 400 + 210j, 210j], "grey", 0.15)
    to_eye = heading(76)
    for a, b in pairwise(profile):
        for i in range(20):
            hidden = first_hit(mix(a, b, (i + 0.5) / 20) - 0.1j, to_eye, profile) is not None
            canvas.line([mix(a, b, i / 20), mix(a, b, (i + 1) / 20)], "grey" if hidden else "blue", 1 if hidden else 4)
    for peak in (profile[5], profile[8]):
        if hit := first_hit(peak - 0.1j, -to_eye, profile):
            canvas.line([hit[0], peak], "blue", 1, dashed=True)
    canvas.arrow(profile[5], profile[5] + 170 * to_eye, "blue", "V", 1.5)
    canvas.text(14 + 25j, "thick: what the eye sees", "blue", "start")
    canvas.text(14 + 47j, "thin: masked", "grey", "start")
    return canvas


def second_bounce() -> Canvas:
    canvas = Canvas(230, "Light that one microfacet blocks is mirrored again")
    profile = [90j, 60 + 130j, 110 + 90j, 205 + 200j, 300 + 95j, 350 + 130j, 400 + 100j]
    canvas.fill([*profile, 400 + 230j, 230j], "grey", 0.15)
    canvas.line(profile, "ink", 2)
    at, way, color = 140 + 20j, heading(176), "gold"
    while hit := first_hit(at, way, profile):
        canvas.arrow(at, hit[0], color)
        at, way = hit[0], mirrored(-way, hit[1])
        color = "blue" if color == "gold" else "orange"
    canvas.arrow(at, at + 130 * way, color)
    canvas.text(132 + 35j, "light arrives", "gold", "end")
    canvas.text(200 + 116j, "blocked", "blue")
    canvas.text(226 + 42j, "but not lost", "orange", "start")
    return canvas


def environment_lobes() -> Canvas:
    canvas = Canvas(270, "Each lobe gathers its own part of the surroundings")
    at = 200 + 215j
    ground(canvas, at.imag)
    canvas.arc(at, 180, -90, 90, "gold")
    for axis, power, size, color in [(0, 1, 105, "blue"), (48, 24, 165, "orange")]:
        angles = range(max(axis - 90, -90), 91)
        lobe = [at + size * math.cos(math.radians(a - axis)) ** power * heading(a) for a in angles]
        canvas.fill(lobe, color)
        canvas.line(lobe, color)
    canvas.arrow(at, at + 145 * heading(-48), "ink", "V")
    canvas.arrow(at, at - 135j, "blue", "N")
    canvas.arrow(at, at + 180 * heading(48), "orange")
    canvas.text(200 + 18j, "light from every direction", "gold")
    canvas.text(14 + 243j, "diffuse: wide, about N", "blue", "start")
    canvas.text(386 + 243j, "specular: narrow", "orange", "end")
    return canvas


def light_view() -> Canvas:
    canvas = Canvas(300, "A shadow map holds the depth of the first thing that each ray of light meets")
    ground(canvas, 255)
    way, centre, radius = heading(150), 205 + 175j, 42
    across = way * -1j
    middle = centre - 118 * way
    canvas.fill([centre + radius * heading(5 * i) for i in range(72)], "grey", 0.45)
    floor = (255j, 1 + 255j)
    shadow = [crossing(centre + s * across, centre + s * across + way, *floor) for s in (-radius, radius)]
    canvas.line(shadow, "ink", 7)
    for offset in range(-88, 89, 22):
        start = middle + offset * across
        if abs(offset) < radius:
            end = start + (118 - math.sqrt(radius**2 - offset**2)) * way
        else:
            end = crossing(start, start + way, *floor)
        canvas.line([start, end], "gold", 3 if offset == 0 else 1)
        canvas.dot(end, "gold", 3)
        canvas.line([start - 9 * across, start + 9 * across], "blue", 5)
    point = crossing(middle, centre, *floor)
    canvas.line([centre - radius * way, point], "orange", 2, dashed=True)
    canvas.dot(point, "orange", 5.5)
    canvas.text(245 + 28j, "the shadow map", "blue", "start")
    canvas.text(point + 25j - 30, "deeper than the map says: in shadow", "orange")
    return canvas


def shadow_acne() -> Canvas:
    canvas = Canvas(220, "A shadow map turns a slope into steps, and half of the slope lies behind them")
    ground(canvas, 140)
    way, span = heading(140), 90
    across = way * -1j
    half = span / 2 * abs(across.real)
    for i in range(4):
        centre = complex(65 + span * i, 140)
        canvas.arrow(centre - 85 * way, centre, "gold", width=1.5)
        canvas.line([centre - half * across, centre + half * across], "blue", 3)
        canvas.line([centre + half * across, centre + span - half * across], "blue", 1, dashed=True)
        canvas.line([centre, centre + span / 2], "orange", 5)
    canvas.text(200 + 30j, "one stored depth for each texel", "blue")
    canvas.text(200 + 195j, "behind its own texel: acne", "orange")
    return canvas


def tone_curves() -> Canvas:
    canvas = Canvas(260, "A clamp, and Reinhard's curve")
    graph = Graph(canvas, 4 + 1j, "light in the scene", "light on the screen")
    graph.ticks([0, 1, 2, 3, 4], [0, 0.5, 1])
    graph.curve(lambda x: min(x, 1), "orange")
    graph.curve(lambda x: x / (1 + x), "blue")
    canvas.text(graph.at(2.6, 0.92), "clamp: all the same", "orange")
    canvas.text(graph.at(2.8, 0.58), "x / (1 + x)", "blue")
    return canvas


def multisampling() -> Canvas:
    canvas = Canvas(250, "Four samples in each pixel measure how much of it a triangle covers")
    origin, cell = 20 + 20j, 90
    samples = [0.375 + 0.125j, 0.875 + 0.375j, 0.125 + 0.625j, 0.625 + 0.875j]
    left, right = 1.2j, 4 - 0.2j
    shape = [origin + p * cell for p in (left, right, 4 + 1.25j, 1.25j)]
    canvas.fill(shape, "orange", 0.2)
    canvas.line(shape[:2], "orange", 2)
    canvas.grid(origin, cell, 4, 1, "grey")
    for x in range(4):
        covered = [(x + s).imag > mix(left, right, (x + s).real / 4).imag for s in samples]
        for sample, inside in zip(samples, covered, strict=True):
            canvas.dot(origin + (x + sample) * cell, "orange" if inside else "grey", 5 if inside else 3)
        canvas.fill(box(origin + x * cell + 135j, cell + 50j), "orange", sum(covered) / 4)
        canvas.text(origin + (x + 0.5) * cell + 205j, f"{sum(covered)} of 4")
    return canvas


def thin_film() -> Canvas:
    canvas = Canvas(270, "The light from the bottom of a film has made a detour")
    top, bottom = 130, 205
    canvas.fill(box(top * 1j, complex(400, bottom - top)), "blue", 0.12)
    canvas.line([top * 1j, 400 + top * 1j], "blue")
    ground(canvas, bottom)
    entry = complex(150, top)
    turn = entry + (bottom - top) * complex(math.tan(math.asin(math.sin(math.radians(45)) / 1.4)), 1)
    leaving = complex(2 * turn.real - entry.real, top)
    canvas.arrow(entry + 140 * heading(-45), entry, "gold")
    canvas.arrow(entry, entry + 140 * heading(45), "gold")
    canvas.line([entry, turn, leaving], "orange", 2.5)
    canvas.arrow(leaving, leaving + 110 * heading(45), "orange")
    canvas.line([turn, complex(turn.real, top)], "grey", 1, dashed=True)
    canvas.text(turn - 9 - 36j, "θ")
    canvas.arrow(complex(40, top), complex(40, bottom), "ink", width=1)
    canvas.text(28 + 167j, "d")
    canvas.text(245 + 172j, "the detour", "orange", "start")
    canvas.text(390 + 146j, "film", "blue", "end")
    canvas.text(390 + 238j, "base", "grey", "end")
    return canvas


def hidden_sky() -> Canvas:
    canvas = Canvas(290, "A ball hides part of the sky from the floor")
    at, radius, height = 200 + 245j, 68, 136
    ground(canvas, at.imag)
    centre = at - height * 1j
    canvas.fill([centre + radius * heading(a) for a in range(0, 360, 5)], "grey", 0.45)
    for i in range(16):
        sine = (2 * i + 1) / 16 - 1
        way = heading(math.degrees(math.asin(sine)))
        half_chord_squared = radius**2 - (height * sine) ** 2
        if half_chord_squared > 0:
            canvas.arrow(at, at + way * (dot(centre - at, way) - math.sqrt(half_chord_squared)), "orange", width=1.2)
        else:
            canvas.arrow(at, at + way * 185, "blue", width=1.2)
    canvas.text(centre, "hides the sky", "ink")
    canvas.text(200 + 270j, "most rays go where the cosine is large", "grey")
    return canvas


def path() -> Canvas:
    canvas = Canvas(300, "A path, and the rays that it aims at the lamp")
    canvas.line([90 + 30j, 380 + 30j, 380 + 270j, 90 + 270j], "ink", 2)
    canvas.fill(box(250 + 190j, 70 + 80j), "grey", 0.45)
    lamp = 230 + 32j
    canvas.line([lamp - 35, lamp + 35], "gold", 7)
    stops = [20 + 140j, 150 + 270j, 380 + 70j, 285 + 190j]
    for i, (start, end) in enumerate(pairwise(stops)):
        canvas.arrow(start, end, "blue" if i else "ink")
        canvas.line([end, lamp + 20 * (i - 1)], "gold", 1.5, dashed=True)
        canvas.dot(end, "blue")
    canvas.text(stops[0] - 16j, "eye")
    canvas.text(50 + 232j, "rasterized", "ink")
    canvas.text(255 + 150j, "by chance", "blue", "end")
    canvas.text(186 + 95j, "aimed", "gold", "end")
    canvas.text(lamp - 18j, "lamp", "gold")
    return canvas


DIAGRAMS = [
    normal_matrix, short_normals, cosine_law, srgb_curve, half_vector, lost_highlight, borrowed_normals, tangent_frame,
    parallax, microfacets, masking, second_bounce, environment_lobes, light_view, shadow_acne, tone_curves,
    multisampling, thin_film, hidden_sky, path,
]  # fmt: skip
