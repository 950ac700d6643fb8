dialogues:
  door:
    - speaker: A voice
      say: Nobody leaves until the boxes are on their plates.
      choices:
        - I will see to it
        - {text: Tell your guard to stand still, event: rest}
        - {text: Send your guard on his round, event: march}
