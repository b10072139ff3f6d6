// Takes the place of the theme's 1.5 MB script, which redraws each icon as SVG and then
// watches the whole page for more. The theme's styles draw the same icons from a font.
