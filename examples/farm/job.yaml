# An Open Job Description template. Each task bakes a run of frames into the same folder.
specificationVersion: jobtemplate-2023-09
extensions: [TASK_CHUNKING]
name: Emberwood render
parameterDefinitions:
  - name: Scene
    description: A scene file. `emberwood new` writes one from a preset.
    type: PATH
    objectType: FILE
    dataFlow: IN
  - name: Output
    description: The folder for the frames.
    type: PATH
    objectType: DIRECTORY
    dataFlow: OUT
  - name: Frames
    description: The frames to bake, from 0, with both ends.
    type: STRING
    default: 0-119
  - name: FramesPerTask
    description: Each task builds the scene once, so longer runs waste less.
    type: INT
    default: 20
    minValue: 1
steps:
  - name: Render
    parameterSpace:
      taskParameterDefinitions:
        - name: Range
          type: CHUNK[INT]
          range: "{{Param.Frames}}"
          chunks:
            defaultTaskCount: "{{Param.FramesPerTask}}"
            rangeConstraint: CONTIGUOUS
    script:
      actions:
        onRun:
          command: emberwood
          args: [render, "{{Param.Scene}}", --range, "{{Task.Param.Range}}", --resume, --output, "{{Param.Output}}/"]
          cancelation:
            mode: NOTIFY_THEN_TERMINATE
