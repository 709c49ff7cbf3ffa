# A tree for Godot 4, baked by Emberwood. It gives its levels of detail the wind's shader, and the distances at which they show.
@tool
extends Node3D

## In heights of the tree: where each level of detail ends. 0 is never.
const LEVEL_ENDS: Array[float] = [4.0, 10.0, 0.0]

## In the world. A length of 1 is a breeze.
@export var wind := Vector3(1, 0, 0):
	set(value):
		wind = value
		for material: ShaderMaterial in _materials:
			material.set_shader_parameter("wind", wind)
@export var shader: Shader

var _materials: Array[ShaderMaterial] = []


func _ready() -> void:
	var height: float = @HEIGHT@ * global_basis.y.length()
	for level: int in LEVEL_ENDS.size():
		for shape: MeshInstance3D in get_child(level).find_children("*", "MeshInstance3D"):
			shape.visibility_range_begin = height * LEVEL_ENDS[level - 1]
			shape.visibility_range_end = height * LEVEL_ENDS[level]
			# Godot's own simplification would drop cards.
			shape.lod_bias = 128.0
			for surface: int in shape.mesh.get_surface_count():
				shape.set_surface_override_material(surface, _windblown(shape.mesh.surface_get_material(surface)))


func _windblown(imported: BaseMaterial3D) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("wind", wind)
	material.set_shader_parameter("leafiness", float(imported.resource_name == "leaves"))
	material.set_shader_parameter("roughness", imported.roughness)
	material.set_shader_parameter("albedo_map", imported.albedo_texture)
	material.set_shader_parameter("normal_map", imported.normal_texture)
	_materials.append(material)
	return material
