in vec2 place;

uniform sampler2D layer;

out vec4 premultiplied;

void main() { premultiplied = texture(layer, place); }
