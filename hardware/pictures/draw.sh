#!/bin/bash
# Renders the pictures of the model. Needs openscad, pngquant and a display (or xvfb-run).
set -euo pipefail
cd "$(dirname "$0")"

draw() {
    openscad --quiet -o "$1.png" -D "part=\"$1\"" --colorscheme Tomorrow --imgsize "$2" --camera "$3" \
        --projection "$4" ../model/mia.scad
    pngquant --force --strip --nofs --output "$1.png" 128 "$1.png"
}

draw whole 800,760 0,0,96,62,0,-28,790 perspective
draw exploded 560,1200 0,0,328,70,0,28,1880 ortho
draw section 860,860 0,120,0,0,0,0,650 ortho
