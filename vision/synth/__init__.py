"""Rendered pictures of the view from below, for the demo, the tests and the benchmarks."""

from vision.synth.render import render
from vision.synth.samples import KINDS, Sample, random_rig, random_scene, sample, throw
from vision.synth.scene import DICE, Die, Make, Rig, Scene

__all__ = [
    "DICE", "KINDS", "Die", "Make", "Rig", "Sample", "Scene",
    "random_rig", "random_scene", "render", "sample", "throw",
]  # fmt: skip
