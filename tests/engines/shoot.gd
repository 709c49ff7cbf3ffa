# Takes each picture that `shots.json` lists, into the folder given after `--`, with what it found in `facts.json`.
extends SceneTree

var facts := {}


func _initialize() -> void:
	shoot_all.call_deferred()


func shoot_all() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var shots: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	for name in shots:
		(await shoot(name, shots[name])).save_png(folder.path_join(name + ".png"))
	FileAccess.open(folder.path_join("facts.json"), FileAccess.WRITE).store_string(JSON.stringify(facts))
	quit()


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func shoot(name: String, shot: Dictionary) -> Image:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(shot.size, shot.size)
	viewport.own_world_3d = true
	viewport.transparent_bg = shot.get("is_clear", false)
	viewport.msaa_3d = Viewport.MSAA_4X if viewport.transparent_bg else Viewport.MSAA_DISABLED
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	var subject := subject_of(shot)
	viewport.add_child(subject)
	add_camera(viewport, shot)
	for shape in subject.find_children("*", "MeshInstance3D"):
		for surface in shape.get_surface_override_material_count():
			set_values(shape.get_surface_override_material(surface), shot)
	for player in subject.find_children("*", "AnimationPlayer"):
		player.play(player.get_animation_list()[0])
		player.seek(shot.seconds, true)
		player.pause()
	for frame in 3:
		await (physics_frame if "probes" in shot else process_frame)
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	facts[name] = {"heights": shot.get("probes", []).map(func(place): return height_under(subject, vector(place)))}
	viewport.free()
	return image


func set_values(material: Material, shot: Dictionary) -> void:
	for key in shot.get("values", {}) if material else {}:
		var value = shot.values[key]
		material.set_shader_parameter(key, vector(value) if value is Array else value)


func subject_of(shot: Dictionary) -> Node3D:
	var subject: Node3D = load(shot.scene).instantiate() if "scene" in shot else MeshInstance3D.new()
	if "scene" not in shot:
		subject.mesh = QuadMesh.new()
	if "material" in shot:
		var material: Material = load(shot.material).duplicate()
		set_values(material, shot)
		for shape in subject.find_children("*", "MeshInstance3D", true, false) if "scene" in shot else [subject]:
			shape.material_override = material
	if "texture" in shot:
		subject.material_override = StandardMaterial3D.new()
		subject.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		subject.material_override.albedo_texture = load(shot.texture)
	if "sprites" in shot:
		var sprite := AnimatedSprite3D.new()
		sprite.sprite_frames = load(shot.sprites)
		sprite.animation = Array(sprite.sprite_frames.get_animation_names()).filter(func(clip): return clip != "default")[0]
		sprite.frame = shot.frame
		sprite.pixel_size = 1.0 / shot.size
		subject.free()
		return sprite
	return subject


func add_camera(viewport: SubViewport, shot: Dictionary) -> void:
	var camera := Camera3D.new()
	viewport.add_child(camera)
	var eye := vector(shot.get("eye", [0, 0, 1]))
	var target := vector(shot.get("target", [0, 0, 0]))
	camera.look_at_from_position(eye, target)
	camera.set_orthogonal(eye.distance_to(target), 0.01, 3 * eye.distance_to(target))
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = shot.get("ambient", 0.0)
	if "sun" in shot:
		var sun := DirectionalLight3D.new()
		viewport.add_child(sun)
		sun.look_at_from_position(vector(shot.sun), Vector3.ZERO)
		sun.light_energy = vector(shot.sun).length()
		sun.shadow_enabled = shot.get("has_shadows", false)
		sun.directional_shadow_max_distance = camera.far


func height_under(subject: Node3D, place: Vector3) -> Variant:
	var ray := PhysicsRayQueryParameters3D.create(place, place + 100 * Vector3.DOWN)
	var hit := subject.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit.position.y if hit else null
