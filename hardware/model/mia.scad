// The box and the cup. Choose a part, here or with -D; sizes are in dimensions.scad. See ../box.md.

include <dimensions.scad>
include <shapes.scad>
include <box.scad>
include <cup.scad>

// To print: tray, cover, bezel, mask, foot, cup, lid, flap. To cut: templates. To look at: whole, exploded, section.
part = "whole";

module turned_over(top) up(top) rotate([180, 0, 0]) children();

// A part where it stands in the finished box.
module placed(name) {
    if (name == "tray") tray();
    else if (name == "cover") cover();
    else if (name == "bezel") bezel();
    else if (name == "mask") mask();
    else if (name == "gasket") slab(deck_top, window_z) gasket_shape();
    else if (name == "window") slab(window_z, window_z + window_thickness) window_shape();
    else if (name == "pad") slab(pad_top - rubber, pad_top) pad_shape();
    else if (name == "pi") pi_space();
    else if (name == "bank") bank_space();
    else if (name == "camera") camera_space();
    else if (name == "leds") led_space();
    else if (name == "controls") controls_space();
    else up(dice_z) {
        if (name == "foot") foot();
        else if (name == "floor") slab(-cup_floor, 0) floor_shape();
        else if (name == "dice") around(2, 14, 20) slab(0, die) square(die, center = true);
        else if (name == "cup") cup();
        else if (name == "lid") lid();
        else if (name == "flap") flap();
        else if (name == "open-flap") flap(100);
        else assert(false, str("there is no part called ", name));
    }
}

// Name, a colour to tell it by (print everything in black), and how far it rises in the exploded view.
looks = [
    ["tray", "SlateGray", 0], ["pi", "SeaGreen", 55], ["bank", "RoyalBlue", 55], ["camera", "DarkGreen", 55],
    ["mask", "DimGray", 130], ["leds", "Yellow", 165], ["cover", "LightSlateGray", 260], ["controls", "Silver", 260],
    ["gasket", "OrangeRed", 285], ["window", "LightCyan", 300], ["pad", "OrangeRed", 315], ["bezel", "DimGray", 340],
    ["foot", "Peru", 365], ["floor", "LightCyan", 385], ["dice", "Ivory", 395], ["cup", "BurlyWood", 425],
    ["lid", "Peru", 460], ["open-flap", "BurlyWood", 470],
];

module section() {
    for (look = looks) color(look[1]) linear_extrude(1) projection(cut = true) rotate([-90, 0, 0]) rotate(90)
        placed(look[0]);
    module ray(from, to) hull() for (end = [from, to]) translate(end) cylinder(d = 0.6, h = 2);
    mirrored = led_radius * lens_distance / (lens_distance + led_drop);
    for (side = [-1, 1]) {
        color("Blue") ray([0, lens_z], [side * bore_radius, dice_z]);
        color("Red") {
            ray([side * led_radius, led_z], [side * mirrored, dice_z]);
            ray([side * mirrored, dice_z], [0, lens_z]);
        }
        color("Green") ray([side * 25, dice_z + die], [side * 25 + lean * 90, dice_z + die + 90]);
    }
}

module templates() {
    window_shape();
    translate([window_diameter + 5, 0]) floor_shape();
    translate([0, window_diameter + 5]) gasket_shape();
    translate([window_diameter + 5, window_diameter + 5]) pad_shape();
}

if (part == "whole") for (look = looks) color(look[1]) render() placed(look[0]);
else if (part == "exploded") for (look = looks) color(look[1]) up(look[2]) render() placed(look[0]);
else if (part == "section") section();
else if (part == "templates") templates();
else if (part == "tray") tray();
else if (part == "cover") turned_over(deck_top) cover();
else if (part == "bezel") turned_over(pad_top + 5) bezel();
else if (part == "mask") turned_over(mask_z + 2) mask();
else if (part == "foot") up(cup_floor + cup_recess) foot();
else if (part == "cup") cup();
else if (part == "lid") up(lid_overlap - cup_height) lid();
else if (part == "flap") turned_over(lid_height + 3.5) flap();
else assert(part == "none", str("there is no part called ", part));
