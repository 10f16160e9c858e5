struct Light {
    vec3 direction;
    vec3 color;
};

// Linking gives it one binding in both stages.
uniform Scene {
    mat3 rotation;
    float distance;
    Light lights[2];
} scene;
