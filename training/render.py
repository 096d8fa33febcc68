"""python -m training.render FOLDER FIRST LAST: renders numbered batches of training pictures."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from training.cube import random_make
from training.rig import rig_scene
from training.scenes import scene

BATCH = 500
MAKES = 0.4  # for each picture
FROM_THE_RIG = 0.33


def render_batch(folder, seed, count=BATCH):
    rng = np.random.default_rng([1, seed])  # a stream that no benchmark draws from
    makes = np.array([random_make(rng) for _ in range(int(MAKES * count))])
    scenes = [rig_scene(rng) if rng.random() < FROM_THE_RIG else scene(rng, makes) for _ in range(count)]
    frames, things = zip(*scenes, strict=True)
    np.save(folder / f"{seed}.frames.npy", frames)
    np.save(folder / f"{seed}.things.npy", np.array(things))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.first, args.last + 1):
        render_batch(args.folder, seed)
        print(f"batch {seed} of {args.last}", flush=True)


if __name__ == "__main__":
    main()
