"""The diagrams of the chapters on geometry: from pixels to textures, and tiles."""

from itertools import product

from canvas import Canvas, Graph, box, crossing, dot, edge, heading, mix, unit


def sides(corners: list[complex]) -> list[tuple[complex, complex]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def cells(columns: int, rows: int) -> list[complex]:
    return [complex(x, y) for y, x in product(range(rows), range(columns))]


def pixel_centres() -> Canvas:
    canvas = Canvas(350, "A pixel is filled if its centre is inside the triangle")
    origin, cell = 55 + 40j, 29
    corners = [1 + 9j, 9 + 9j, 5 + 1j]
    canvas.grid(origin, cell, 10, 10)
    for pixel in cells(10, 10):
        inside = all(edge(a, b, pixel + 0.5 + 0.5j) > 0 for a, b in sides(corners))
        if inside:
            canvas.fill(box(origin + pixel * cell, cell + cell * 1j), "orange", 0.3)
        canvas.dot(origin + (pixel + 0.5 + 0.5j) * cell, "orange" if inside else "grey", 3 if inside else 1.5)
    canvas.outline([origin + corner * cell for corner in corners], width=2)
    for corner, name, shift in zip(corners, "abc", [-7 + 9j, 7 + 9j, -12j], strict=True):
        canvas.text(origin + corner * cell + shift, name)
    for i in (0, 5, 10):
        canvas.text(origin + i * cell - 13j, f"x = {i}" if i == 5 else str(i), "grey")
        canvas.text(origin + i * cell * 1j - 8, f"y = {i}" if i == 5 else str(i), "grey", "end")
    return canvas


def edge_function() -> Canvas:
    canvas = Canvas(270, "The edge function is the signed area of a parallelogram")
    a, b, p = 70 + 205j, 270 + 165j, 140 + 85j
    left, right = crossing(a, b, 0, 1j), crossing(a, b, 400, 400 + 1j)
    canvas.fill([0, 400, right, left], "blue", 0.1)
    canvas.line([left, right], "grey", dashed=True)
    canvas.fill([a, b, p], "orange", 0.35)
    canvas.fill([b, p + b - a, p], "orange", 0.15)
    canvas.line([b, p + b - a, p], "orange", dashed=True)
    canvas.arrow(a, b)
    canvas.arrow(a, p, "orange")
    for point, name, shift in [(a, "a", 17j), (b, "b", 17j), (p, "p", -8 - 14j)]:
        canvas.dot(point)
        canvas.text(point + shift, name)
    canvas.text(245 + 98j, "area = E", "orange")
    canvas.text(14 + 24j, "to the left: E > 0", "blue", "start")
    canvas.text(386 + 178j, "E = 0", "grey", "end")
    canvas.text(386 + 245j, "to the right: E < 0", "ink", "end")
    return canvas


def owns(a: complex, b: complex) -> bool:
    return b.imag > a.imag or (a.imag == b.imag and b.real < a.real)


def fill_rule() -> Canvas:
    canvas = Canvas(190, "Three ways to treat pixel centres that lie on a shared edge")
    halves = {"blue": [0j, 5j, 5 + 5j], "orange": [0j, 5 + 5j, 5 + 0j]}
    rules = [("E > 0", "a crack"), ("E ≥ 0", "drawn twice"), ("top-left rule", "drawn once")]
    for i, (rule, result) in enumerate(rules):
        origin, cell = complex(12 + 130 * i, 38), 23
        for pixel in cells(5, 5):
            centre = pixel + 0.5 + 0.5j
            for color, corners in halves.items():
                values = [(edge(a, b, centre), [False, True, owns(a, b)][i]) for a, b in sides(corners)]
                if all(value > 0 or (value == 0 and takes_ties) for value, takes_ties in values):
                    canvas.fill(box(origin + pixel * cell, cell + cell * 1j), color, 0.5)
            canvas.dot(origin + centre * cell, "ink", 1.5)
        canvas.grid(origin, cell, 5, 5)
        canvas.line([origin, origin + (5 + 5j) * cell])
        canvas.text(origin + 2.5 * cell - 18j, rule)
        canvas.text(origin + (2.5 + 5j) * cell + 18j, result, "grey")
    return canvas


def barycentrics() -> Canvas:
    canvas = Canvas(280, "Each corner's weight is the share of the area opposite it")
    corners = [40 + 245j, 365 + 225j, 170 + 35j]
    weights = [0.5, 0.3, 0.2]
    p = sum(weight * corner for weight, corner in zip(weights, corners, strict=True))
    for i, color in enumerate(["orange", "green", "blue"]):
        part = [p, corners[(i + 1) % 3], corners[(i + 2) % 3]]
        canvas.fill(part, color, 0.25)
        canvas.line([p, corners[i]], "grey")
        canvas.text(sum(part) / 3, f"{edge(*part) / edge(*corners):.1f}", color)
        canvas.dot(corners[i], color, 6)
        canvas.text(corners[i] + 18 * unit(corners[i] - p), "abc"[i], color)
    canvas.outline(corners)
    canvas.dot(p)
    canvas.text(p + 12 - 13j, "p")
    return canvas


def matrix_columns() -> Canvas:
    canvas = Canvas(270, "A matrix's columns are the new axes and the new origin")
    house = [0j, 1 + 0j, 1 + 1j, 0.5 + 1.5j, 1j]
    start, moved = 40 + 225j, 255 + 190j
    for origin, x, y in [(start, 62 + 0j, -62j), (moved, 105 * heading(65), 75 * heading(-25))]:
        shape = [origin + p.real * x + p.imag * y for p in house]
        canvas.fill(shape, "grey")
        canvas.outline(shape, "grey")
        canvas.arrow(origin, origin + x, "orange", "x" if origin == start else "X", 3)
        canvas.arrow(origin, origin + y, "green", "", 3)
        canvas.text(origin + y - 13, "y" if origin == start else "Y", "green")
        canvas.dot(origin + x + y)
        canvas.text(origin + x + y + 9 - 9j, "(1, 1)" if origin == start else "T+X+Y", anchor="start")
    canvas.line([start, mix(start, moved, 0.95)], "blue", dashed=True)
    canvas.arrow(mix(start, moved, 0.9), moved, "blue")
    canvas.text(185 + 220j, "T", "blue")
    canvas.text(20 + 252j, "as it was made", "grey", "start")
    canvas.text(385 + 252j, "in the world", "grey", "end")
    return canvas


def camera_axes() -> Canvas:
    canvas = Canvas(270, "A point's place in view space is its offset from the eye along the camera's axes")
    eye, target, p = 105 + 165j, 360 + 225j, 320 + 85j
    forward = unit(target - eye)
    above = forward * -1j
    foot = eye + forward * dot(p - eye, forward)
    canvas.line([eye, target], "grey", dashed=True)
    canvas.arrow(eye, p, "ink", "p", 1.5)
    canvas.line([eye, foot], "blue", 2.5)
    canvas.line([foot, p], "green", 2.5)
    canvas.line([foot - 10 * forward, foot - 10 * forward + 10 * above, foot + 10 * above], "grey", 1)
    canvas.arrow(eye, eye - 70 * forward, "blue", "", 3)
    canvas.arrow(eye, eye + 70 * above, "green", "", 3)
    for point, name in [(eye, "eye"), (target, "target")]:
        canvas.dot(point)
        canvas.text(point + 18j, name)
    canvas.text(eye - 72 * forward - 16j, "back", "blue")
    canvas.text(eye + 84 * above, "above", "green")
    canvas.text(mix(eye, foot, 0.5) + 18j, "−z", "blue")
    canvas.text(mix(foot, p, 0.5) + 14, "y", "green")
    canvas.text(14 + 22j, "From the side: “right” points at you", "grey", "start")
    return canvas


def frustum() -> Canvas:
    canvas = Canvas(310, "The frustum, and the similar triangles of perspective")
    eye, slope, near, far = 28 + 155j, 0.36, 115, 340
    p = eye + 270 - 72j
    shape = [eye + d * complex(1, s * slope) for d, s in [(near, -1), (far, -1), (far, 1), (near, 1)]]
    canvas.fill(shape, "blue", 0.12)
    canvas.outline(shape, "blue")
    canvas.line([shape[0], eye, shape[3]], "blue", 1, dashed=True)
    canvas.line([eye, eye + far], "grey", 1)
    seen = crossing(eye, p, shape[0], shape[3])
    canvas.line([eye, p], "ink")
    for top in (seen, p):
        canvas.line([top, complex(top.real, eye.imag)], "orange", 3.5)
        canvas.dot(top)
    canvas.dot(eye)
    canvas.text(eye + 20j, "eye")
    canvas.text(p + 12 + 36j, "y", "orange")
    canvas.text(seen + 8 + 16j, "y n / d", "orange", "start")
    canvas.arrow(eye + 200 + 16j, eye + 270 + 16j, "grey", "d", 1)
    canvas.line([eye + 45 + 16j, eye + 200 + 16j], "grey", 1)
    canvas.text(shape[3] + 28j - 22, "near plane, at n", "blue")
    canvas.text(shape[2] + 17j + 22, "far plane, at f", "blue", "end")
    return canvas


def near_clipping() -> Canvas:
    canvas = Canvas(290, "The near plane cuts a triangle into a quadrilateral")
    eye, plane = 200 + 215j, (160j, 400 + 160j)
    a, b, c = 80 + 50j, 345 + 75j, 120 + 265j
    cuts = [crossing(a, c, *plane), crossing(b, c, *plane)]
    canvas.line([eye + 235 * heading(-38), eye, eye + 235 * heading(38)], "faint")
    canvas.fill([a, b, cuts[1], cuts[0]], "orange", 0.3)
    canvas.outline([a, b, cuts[1], cuts[0]], "orange", 2)
    canvas.line([a, cuts[1]], "orange", 1)
    canvas.line([cuts[0], c, cuts[1]], "grey", dashed=True)
    canvas.line(plane, "blue", 2)
    for point in [a, b, c, eye]:
        canvas.dot(point)
    for point in cuts:
        canvas.dot(point, "orange", 5.5)
    canvas.text(eye + 12 + 6j, "eye", anchor="start")
    canvas.text(c + 12 + 8j, "a corner behind the eye", "grey", "start")
    canvas.text(390 + 175j, "near plane", "blue", "end")
    canvas.text(cuts[0] - 8 + 17j, "new corner", "orange", "end")
    canvas.text(200 + 20j, "Seen from above", "grey")
    return canvas


def z_buffer() -> Canvas:
    canvas = Canvas(290, "Each pixel of a row keeps the nearer of two crossing cards")
    cards = {"orange": (75 + 190j, 325 + 40j), "blue": (75 + 55j, 365 + 180j)}
    for i in range(9):
        pixel = complex(40 + 40 * i, 230)
        reached = {color: ends for color, ends in cards.items() if ends[0].real <= pixel.real <= ends[1].real}
        hits = [(crossing(pixel, pixel - 1j, *ends), color) for color, ends in reached.items()]
        hit, color = max(hits, key=lambda pair: pair[0].imag, default=(pixel - 200j, "grey"))
        canvas.line([pixel, hit], color, 1, dashed=True)
        canvas.fill(box(pixel - 19, 38 + 28j), color, 0.3)
        canvas.text(pixel + 14j, f"{abs(hit - pixel) / 200:.2f}")
        if hits:
            canvas.dot(hit, color, 4.5)
    for color, ends in cards.items():
        canvas.line(ends, color, 3)
    canvas.text(200 + 16j, "The two cards, from above", "grey")
    canvas.text(200 + 275j, "one row of the z-buffer", "grey")
    return canvas


def depth_precision() -> Canvas:
    canvas = Canvas(260, "Stored depth against distance, for a near plane at 1 and a far plane at 10")
    graph = Graph(canvas, 10 + 1j, "distance from the eye", "depth")
    graph.ticks([1, 2, 5, 10], [0, 0.5, 1])
    for i in range(1, 11):
        distance = 1 / (1 - 0.09 * i)
        canvas.line([graph.at(0, i / 10), graph.at(distance, i / 10), graph.at(distance, 0)], "faint", 1)
    graph.curve(lambda d: (1 - 1 / d) / 0.9, "blue", 1)
    return canvas


def uneven_steps() -> Canvas:
    canvas = Canvas(250, "Equal steps on the screen are unequal steps on the floor")
    eye, near, far = 30 + 40j, 140 + 200j, 360 + 200j
    screen = (105 + 45j, 105 + 175j)
    first, last = crossing(eye, near, *screen), crossing(eye, far, *screen)
    canvas.line([near, far], "ink", 3)
    canvas.line(screen, "blue", 3)
    for i, name in enumerate(["0", "", "¼", "", "1"]):
        seen = mix(first, last, i / 4)
        hit = crossing(eye, seen, near, far)
        color = "orange" if i == 2 else "grey"
        canvas.line([eye, hit], color, 2 if i == 2 else 1)
        canvas.dot(seen, color)
        canvas.dot(hit, color)
        canvas.text(hit + 17j, name, color)
    canvas.dot(eye)
    canvas.text(eye - 17j, "eye")
    canvas.text(115 + 45j, "screen: equal steps", "blue", "start")
    canvas.text(115 + 66j, "orange: the middle one", "orange", "start")
    canvas.text(near + 38j, "w = 1", "grey")
    canvas.text(far + 38j, "w = 3", "grey")
    return canvas


def bilinear() -> Canvas:
    canvas = Canvas(290, "Bilinear filtering: two blends along x, and one along y")
    origin, cell, fraction = 70 + 15j, 130, 0.25 + 0.6j
    first = origin + cell * (0.5 + 0.5j)
    canvas.grid(origin, cell, 2, 2, "grey")
    for texel in cells(2, 2):
        weight = (1 - abs(texel.real - fraction.real)) * (1 - abs(texel.imag - fraction.imag))
        canvas.fill(box(origin + texel * cell, cell + cell * 1j), "blue", weight)
        canvas.dot(first + texel * cell, "ink", 5)
        canvas.text(first + texel * cell + (texel.imag * 2 - 1) * 24j, f"weight {weight:.2f}")
    top = first + fraction.real * cell
    canvas.line([first, first + cell])
    canvas.line([first + cell * 1j, first + cell + cell * 1j])
    canvas.line([top, top + cell * 1j], "orange", 2.5)
    canvas.dot(top, "orange")
    canvas.dot(top + cell * 1j, "orange")
    canvas.dot(first + fraction * cell, "orange", 7)
    canvas.text(first + fraction * cell + 38 + 4j, "(0.25, 0.6)", anchor="start")
    return canvas


def mip_levels() -> Canvas:
    canvas = Canvas(200, "One pixel's footprint on three levels of a mipmap")
    for level in range(3):
        origin, count = complex(12 + 130 * level, 38), 8 >> level
        canvas.grid(origin, 116 / count, count, count, "grey")
        across = 58 * heading(105)
        footprint = [origin + 60 + 56j + across * corner for corner in box(-0.5 - 0.5j, 1 + 1j)]
        canvas.fill(footprint, "orange", 0.3)
        canvas.outline(footprint, "orange", 2)
        canvas.text(origin + 58 - 18j, f"level {level}")
        canvas.text(origin + 58 + 138j, ["4 texels wide", "2 texels", "1 texel"][level], "orange")
    return canvas


def bins() -> Canvas:
    canvas = Canvas(270, "Each tile lists the triangles whose bounding box touches it")
    origin, cell = 20 + 20j, 72
    triangles = {"orange": [0.4 + 1.6j, 2.7 + 1.8j, 1.3 + 0.35j], "blue": [2.3 + 2.7j, 4.7 + 2.45j, 3.6 + 1.3j]}
    canvas.grid(origin, cell, 5, 3, "grey")
    for i, (color, corners) in enumerate(triangles.items()):
        canvas.fill([origin + corner * cell for corner in corners], color)
        canvas.outline([origin + corner * cell for corner in corners], color)
        xs, ys = [int(p.real) for p in corners], [int(p.imag) for p in corners]
        for tile in cells(5, 3):
            if min(xs) <= tile.real <= max(xs) and min(ys) <= tile.imag <= max(ys):
                canvas.text(origin + tile * cell + complex(11 + 15 * i, 13), "AB"[i], color)
    canvas.text(200 + 253j, "The letters are each tile's bin", "grey")
    return canvas


def lanes() -> Canvas:
    canvas = Canvas(225, "One depth test on four lanes at once")
    new, stored = [0.3, 0.4, 0.5, 0.6], [1.0, 1.0, 0.2, 0.2]
    for row, name in enumerate(["new depth", "stored", "mask: nearer?", "select"]):
        canvas.text(complex(128, 56 + 46 * row), name, anchor="end")
    for lane, (a, b) in enumerate(zip(new, stored, strict=True)):
        wins = a < b
        texts = [f"{a:g}", f"{b:g}", "yes" if wins else "no", f"{min(a, b):g}"]
        colors = ["orange", "blue", "grey", "orange" if wins else "blue"]
        canvas.text(complex(170 + 62 * lane, 20), f"lane {lane}", "grey")
        for row, (text, color) in enumerate(zip(texts, colors, strict=True)):
            corner = complex(140 + 62 * lane, 38 + 46 * row)
            canvas.fill(box(corner, 60 + 36j), color, 0.3)
            canvas.text(corner + 30 + 18j, text)
    return canvas


DIAGRAMS = [
    pixel_centres, edge_function, fill_rule, barycentrics, matrix_columns, camera_axes, frustum, near_clipping,
    z_buffer, depth_precision, uneven_steps, bilinear, mip_levels, bins, lanes,
]  # fmt: skip
