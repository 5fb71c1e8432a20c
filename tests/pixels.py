"""Read what an explorer has really drawn, and compare it with weights worked out elsewhere."""

import time

import numpy as np

from perceptron_lab.geometry import View

READ_PIXELS = """(canvas, places) => {
    const [left, top, width, height] = canvas.dataset.area.split(" ").map(Number);
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return places.map(([u, v]) => {
        const x = Math.floor((left + u * width) * devicePixelRatio);
        const y = Math.floor((top + (1 - v) * height) * devicePixelRatio);
        return [...data.slice(4 * (y * canvas.width + x), 4 * (y * canvas.width + x) + 4)];
    });
}"""
GRID = np.stack(np.meshgrid(*[np.linspace(0.02, 0.98, 49)] * 2), axis=-1).reshape(-1, 2)


def eventually(check, seconds=20):
    """The browser and the kernel answer in their own time, so try again until it holds."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def colours(canvas, places):
    assert canvas.get_attribute("data-area")
    return np.array(canvas.evaluate(READ_PIXELS, np.asarray(places).tolist()))


def on_screen(canvas, place):
    """Page coordinates of a position in view units."""
    left, top, width, height = map(float, canvas.get_attribute("data-area").split())
    box = canvas.bounding_box()
    return box["x"] + left + place[0] * width, box["y"] + top + (1 - place[1]) * height


def assert_shows(canvas, weights, X, view=None):
    """Away from points and lines, the shading is blue where z >= 0 and orange elsewhere."""
    view = view or View.around(np.asarray(X, dtype=float))
    w = np.append(weights, [0] * (3 - len(weights)))
    z = w[0] + view.to_data(GRID) @ w[1:]
    is_clear = abs(z) >= 0.012 * np.hypot(*(w[1:] * view.span))
    if np.shape(X)[1] == 2:
        gaps = np.linalg.norm(GRID[:, None] - view.to_view(np.array(X)), axis=2)
        is_clear &= gaps.min(axis=1) > (0.05 if canvas.bounding_box()["height"] > 280 else 0.08)

    def check():
        red, _, blue, opacity = colours(canvas, GRID).T
        is_shading = is_clear & (opacity > 8) & (opacity < 90) & (abs(red - blue) > 140)
        assert is_shading.sum() > 600
        assert ((blue > red) == (z >= 0))[is_shading].all()

    eventually(check)


def ringed(canvas, places):
    """Which of these well-spaced points have the colour of a mistake around them."""
    angles = np.linspace(0, 2 * np.pi, 24)
    around = np.concatenate(
        [
            radius * np.column_stack([np.cos(angles), np.sin(angles)])
            for radius in (0.028, 0.032, 0.036)
        ]
    )
    found = colours(canvas, (np.asarray(places)[:, None] + around).reshape(-1, 2))
    is_ring = (abs(found[:, :3] - [209, 0, 111]).max(axis=1) < 20) & (found[:, 3] > 150)
    return (is_ring.reshape(len(places), -1).sum(axis=1) > 3).tolist()
