# Plants a grove round the clearing, and plays its stories over and over.
# With `-- FILE` on Godot's command line, it saves one picture there and quits.
extends Node3D

const SPECIES: Array[String] = ["oak", "birch", "pine"]
const SECONDS := 6.0
const PICTURED_PROGRESS := 0.75
## The plates show through this hole in the ground, which overlaps their edge.
const HOLE := Rect2(-4.8, -4.8, 9.6, 9.6)

@onready var _golem: ShaderMaterial = load("res://baked/golem/material.tres")
@onready var _slam: ShaderMaterial = $Slam.mesh.material
@onready var _plates: AnimationPlayer = $Plates/AnimationPlayer


func _ready() -> void:
	for shape: MeshInstance3D in $Golem.find_children("*", "MeshInstance3D"):
		shape.material_override = _golem
	_slam.set_shader_parameter("emission", 1.5)
	_plates.assigned_animation = "break"
	_lay_ground()
	_plant("res://baked/%s.tscn", 22, 12.0, 24.0)
	_plant("res://baked/%s_impostor/impostor.tscn", 260, 42.0, 130.0)
	for path: String in OS.get_cmdline_user_args():
		set_process(false)
		_show(PICTURED_PROGRESS)
		for frame: int in 3:
			await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_webp(path, true, 0.9)
		get_tree().quit()


func _process(_delta: float) -> void:
	_show(fmod(Time.get_ticks_msec() / 1000.0, SECONDS) / SECONDS)


func _show(progress: float) -> void:
	_golem.set_shader_parameter("progress", progress)
	_slam.set_shader_parameter("progress", fmod(2.0 * progress + 0.68, 1.0))
	_plates.seek(progress * _plates.current_animation_length, true)


## Round the hole, in the plates' own rock; and a curb round the floor.
func _lay_ground() -> void:
	const REACH := 400.0
	var rock: BaseMaterial3D = $Plates.find_children("plate_*", "MeshInstance3D")[0].mesh.surface_get_material(0).duplicate()
	rock.uv1_triplanar = true
	rock.uv1_world_triplanar = true
	rock.uv1_offset = Vector3.ONE / 2.0
	rock.uv1_scale = Vector3.ONE / 10.0
	rock.texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC
	for patch: Rect2 in [
		Rect2(-REACH, -REACH, 2.0 * REACH, REACH + HOLE.position.y),
		Rect2(-REACH, HOLE.end.y, 2.0 * REACH, REACH),
		Rect2(-REACH, HOLE.position.y, REACH + HOLE.position.x, HOLE.size.y),
		Rect2(HOLE.end.x, HOLE.position.y, REACH, HOLE.size.y),
	]:
		var ground := MeshInstance3D.new()
		ground.mesh = PlaneMesh.new()
		ground.mesh.size = patch.size
		ground.material_override = rock
		ground.position = Vector3(patch.get_center().x, 0.0, patch.get_center().y)
		add_child(ground)
	var width: float = $Floor.mesh.size.x
	for side: int in 4:
		var curb := MeshInstance3D.new()
		curb.mesh = BoxMesh.new()
		curb.mesh.size = Vector3(width + 0.45, 0.6, 0.45)
		curb.material_override = rock
		curb.transform = Transform3D().translated(Vector3(0.0, 0.002 * side, width / 2.0)).rotated(Vector3.UP, side * TAU / 4.0)
		$Floor.add_child(curb)


## Behind the clearing, between two distances from it. `pattern` takes a species' name.
func _plant(pattern: String, count: int, nearest: float, farthest: float) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = count
	for number: int in count:
		var tree: Node3D = load(pattern % SPECIES[number % SPECIES.size()]).instantiate()
		var way := Vector3.FORWARD.rotated(Vector3.UP, lerpf(-1.1, 1.1, (number + dice.randf()) / count))
		tree.position = way * dice.randf_range(nearest, farthest)
		tree.rotation.y = dice.randf() * TAU
		tree.scale = Vector3.ONE * dice.randf_range(1.7, 2.4)
		add_child(tree)
