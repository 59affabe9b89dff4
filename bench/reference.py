"""An independent rendering of the workloads of docs/performance.md, to check a frame against."""
from pathlib import Path

import numpy as np
from PIL import Image

WIDTH, HEIGHT, BLOCK = 1920, 1080, 60
COLOR = np.array([1, 0.6, 0.3])


def simulate_particles(count: int, swirl: bool, t: float) -> tuple[np.ndarray, np.ndarray]:
    """Positions (as complex numbers) and ages at time t."""
    rng = np.random.default_rng(1)
    burst = np.arange(count) // 2000
    origin = 300 + 1320 * (0.7548777 * (burst + 1) % 1) + 1j * (300 + 400 * (0.5698403 * (burst + 1) % 1))
    age = 2 * (((burst + 0.5) / (burst[-1] + 1) + t / 2) % 1)
    velocity = rng.uniform(0, 300, count) * np.exp(2j * np.pi * rng.random(count))
    if not swirl:
        return origin + (velocity - 60j) * (1 - np.exp(-age)) + 60j * age, age
    offset, dt = np.zeros(count, complex), age / 40
    for _ in range(40):
        offset += velocity * dt / 2
        terminal = 60j + 400j * offset / (np.abs(offset) + 1e-6)
        velocity = terminal + (velocity - terminal) * np.exp(-dt)
        offset += velocity * dt / 2
    return origin + offset, age


def render_sprites(count: int, t: float) -> np.ndarray:
    k = np.arange(max(1, count - 25_000), count + 1)  # Earlier sprites are fully occluded.

    def get_coordinates(span: int, position: float, speed: float) -> list[int]:
        unfolded = span * (position * k % 1) + (400 * (speed * k % 1) - 200) * t
        return np.rint(span - np.abs(unfolded % (2 * span) - span)).astype(int).tolist()

    offsets = np.arange(32) - 15.5
    image, disc = np.zeros((HEIGHT, WIDTH, 3)), np.hypot(offsets[:, None], offsets) < 16
    tints = (64 + k[:, None] * [37, 101, 59] % 192) / 255
    columns, rows = get_coordinates(1888, 0.7548777, 0.618034), get_coordinates(1048, 0.5698403, 0.4142136)
    for x, y, tint in zip(columns, rows, tints):
        image[y:y + 32, x:x + 32][disc] = tint
    return image


def render_particles(workload: str, count: int, diameter: float, t: float) -> np.ndarray:
    positions, age = simulate_particles(count, workload == "swirl", t)
    radius = diameter / 2
    total: np.ndarray = np.zeros(WIDTH * HEIGHT)
    left, top = (np.ceil(v - radius - 0.5).astype(int) for v in (positions.real, positions.imag))
    span = np.arange(int(np.ceil(diameter)))
    x = left[:, None] + span
    for row in span:
        y = (top + row)[:, None]
        weight = 1 - np.abs(x + 0.5 + 1j * (y + 0.5) - positions[:, None]) ** 2 / radius**2
        light = 0.25 * (1 - age[:, None] / 2) * weight
        lit = (weight > 0) & (x >= 0) & (x < WIDTH) & (y >= 0) & (y < HEIGHT)
        amount = -np.log1p(-light[lit]) if workload == "smoke" else light[lit]
        total += np.bincount((y * WIDTH + x)[lit], amount, WIDTH * HEIGHT)
    intensity = 1 - np.exp(-total) if workload == "smoke" else total
    return np.minimum(intensity.reshape(HEIGHT, WIDTH, 1) * COLOR, 1)


def get_block_fractions(image: np.ndarray) -> np.ndarray:
    sums = image.reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK, 3).sum(axis=(1, 3))
    return sums / max(sums.sum(), 1e-9)


def measure_gradient(image: np.ndarray) -> float:
    """RMS horizontal gradient: distinguishes many dim sparks from a few bright ones, and detects upscaling."""
    return float(np.sqrt((np.diff(image, axis=1) ** 2).mean()))


def compare_with_reference(screenshot: Path, workload: str, count: int, diameter: float,
                           frame_count: int) -> tuple[bool, str]:
    t = 2 + (frame_count - 1) / 60
    actual = np.asarray(Image.open(screenshot).convert("RGB")) / 255
    if actual.shape[:2] != (HEIGHT, WIDTH):
        return False, f"the image is {actual.shape[1]}x{actual.shape[0]}"
    if workload == "sprites":
        expected = render_sprites(count, t)
        mismatch_fraction = float((np.abs(actual - expected).max(axis=2) > 0.05).sum() / expected.any(axis=2).sum())
        return mismatch_fraction < 0.08, f"{mismatch_fraction:.1%} of the sprites' pixels differ"
    expected = render_particles(workload, count, diameter, t)
    energy = actual.sum() / expected.sum()
    gradient = measure_gradient(actual) / measure_gradient(expected)
    misplaced = np.abs(get_block_fractions(actual) - get_block_fractions(expected)).sum() / 2
    is_correct = abs(energy - 1) < 0.1 and abs(gradient - 1) < 0.25 and misplaced < 0.025 + 8 / np.sqrt(count)
    return bool(is_correct), f"energy x{energy:.2f}, gradient x{gradient:.2f}, {misplaced:.1%} misplaced"
